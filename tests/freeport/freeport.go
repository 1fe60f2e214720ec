// Package freeport finds loopback ports for the programs that a test starts.
//
// A port that the kernel picks for a listener is no good for that. Once the listener closes, the kernel may give the
// port to any new connection, before the program has bound it. So these ports lie below the kernel's own range, and
// each test process takes them from a block that it has to itself.
package freeport

import (
	"errors"
	"fmt"
	"net"
	"sync"
)

const (
	firstPort = 20000
	lastPort  = 32000
	blockSize = 1000
)

var (
	mu sync.Mutex
	// reservation listens on the first port of this process's block, which keeps other processes out of that block.
	reservation net.Listener
	block       int
	// tried counts the ports that have been tried, so that a port comes up again only after all the others.
	tried int
)

// Address returns a loopback address on which nothing listens.
func Address() (string, error) {
	mu.Lock()
	defer mu.Unlock()
	for port := firstPort; reservation == nil && port < lastPort; port += blockSize {
		block = port
		reservation, _ = listen(port) // An error means that another process has this block.
	}
	if reservation == nil {
		return "", errors.New("other tests hold every block of loopback ports")
	}
	for range blockSize {
		tried++
		if listener, err := listen(block + 1 + tried%(blockSize-1)); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", fmt.Errorf("no loopback port from %d to %d is free", block, block+blockSize)
}

func listen(port int) (net.Listener, error) { return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)) }
