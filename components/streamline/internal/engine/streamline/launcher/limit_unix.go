//go:build unix

package launcher

import "syscall"

// raiseFileLimit gives the broker all the descriptors that it may have. It holds two for each partition, and never
// recovers from running out.
func raiseFileLimit() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) == nil {
		limit.Cur = limit.Max
		_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	}
}
