//go:build !linux

package processor

// unmapUnusedCode does nothing, since pods run only on Linux.
func unmapUnusedCode() {}
