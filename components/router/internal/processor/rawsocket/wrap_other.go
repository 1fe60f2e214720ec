//go:build !linux

package rawsocket

import "net"

// Wrap returns the connection as it is, since pods run only on Linux.
func Wrap(c net.Conn) net.Conn { return c }
