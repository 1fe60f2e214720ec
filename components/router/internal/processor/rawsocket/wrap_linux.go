package rawsocket

import (
	"io"
	"net"
	"syscall"
	"unsafe"
)

// socket is a TCP or a Unix connection.
type socket interface {
	net.Conn
	syscall.Conn
	CloseWrite() error
}

type conn struct {
	socket
	raw syscall.RawConn
}

// Wrap returns a connection that behaves as c does.
func Wrap(c net.Conn) net.Conn {
	s, isSocket := c.(socket)
	if !isSocket {
		return c
	}
	raw, err := s.SyscallConn()
	if err != nil {
		return c
	}
	return conn{socket: s, raw: raw}
}

func (c conn) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	var n uintptr
	var errno syscall.Errno
	err := c.raw.Read(func(fd uintptr) (isDone bool) {
		n, errno = transfer(syscall.SYS_READ, fd, p)
		return errno != syscall.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, &net.OpError{Op: "read", Net: c.LocalAddr().Network(), Err: errno}
	case n == 0:
		return 0, io.EOF
	}
	return int(n), nil
}

// Write leaves to package net whatever the socket does not take at once, and also the reporting of errors.
func (c conn) Write(p []byte) (int, error) {
	written := 0
	if len(p) > 0 {
		_ = c.raw.Write(func(fd uintptr) (isDone bool) {
			if n, errno := transfer(syscall.SYS_WRITE, fd, p); errno == 0 {
				written = int(n)
			}
			return true
		})
	}
	if written == len(p) {
		return written, nil
	}
	n, err := c.socket.Write(p[written:])
	return written + n, err
}

func transfer(call, fd uintptr, p []byte) (uintptr, syscall.Errno) {
	for {
		n, _, errno := syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)))
		if errno != syscall.EINTR {
			return n, errno
		}
	}
}
