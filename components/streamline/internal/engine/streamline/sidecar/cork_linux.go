package sidecar

import (
	"net"
	"syscall"
)

// cork makes the kernel buffer further writes, so that they leave together with the end of the stream.
func cork(conn *net.TCPConn) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_CORK, 1)
		})
	}
}
