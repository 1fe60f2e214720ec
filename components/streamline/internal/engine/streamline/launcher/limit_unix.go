//go:build unix

package launcher

import "syscall"

// raiseFileLimit raises the limit on open files as far as the container allows. The broker keeps two files open for
// each partition, and never recovers once it runs out.
func raiseFileLimit() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) == nil {
		limit.Cur = limit.Max
		_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	}
}
