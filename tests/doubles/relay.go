package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// relay passes connections from listen to target, and cuts them all on SIGUSR1.
func relay(listen, target string) error {
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return err
	}
	var open sync.Map
	cuts := make(chan os.Signal, 1)
	signal.Notify(cuts, syscall.SIGUSR1)
	go func() {
		for range cuts {
			for connection := range open.Range {
				if c, ok := connection.(net.Conn); ok && c.Close() == nil {
					fmt.Println("cut")
				}
			}
		}
	}()
	for {
		client, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			defer client.Close() //nolint:errcheck // It may have been cut.
			server, err := net.Dial("tcp", target)
			if err != nil {
				return
			}
			open.Store(client, true)
			defer open.Delete(client)
			go func() { _, _ = io.Copy(server, client); _ = server.Close() }()
			_, _ = io.Copy(client, server)
		}()
	}
}
