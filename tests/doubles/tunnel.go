package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"
)

// tunnel lends its network to the clients of a Unix socket, until its input ends. A client sends HOST:PORT on a line,
// and gets an empty line once it is connected there.
func tunnel(socket string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go passOn(client)
		}
	}()
	_, _ = io.Copy(io.Discard, os.Stdin) // An error ends the input too.
	return listener.Close()
}

func passOn(client net.Conn) {
	defer client.Close() //nolint:errcheck // The client may have gone.
	fromClient := bufio.NewReader(client)
	address, err := fromClient.ReadString('\n')
	if err != nil {
		return
	}
	server, err := net.DialTimeout("tcp", strings.TrimSpace(address), 5*time.Second)
	if err != nil {
		return
	}
	fmt.Fprintln(client)
	go func() { _, _ = io.Copy(server, fromClient); _ = server.Close() }()
	_, _ = io.Copy(client, server)
}
