// Package rawsocket makes a connection cheaper for streams, which move a few hundred bytes every few milliseconds.
//
// Package net tells Go's scheduler of each read and write, in case it blocks. In an idle process that wakes the
// scheduler's monitor thread, which costs more than the read itself. A socket of package net never blocks, so the
// scheduler need not be told.
package rawsocket

import "net"

// Listener returns a listener whose connections are wrapped by Wrap.
func Listener(l net.Listener) net.Listener { return listener{l} }

type listener struct{ net.Listener }

func (l listener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return Wrap(c), nil
}
