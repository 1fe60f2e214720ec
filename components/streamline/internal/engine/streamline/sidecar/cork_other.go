//go:build !linux

package sidecar

import "net"

func cork(*net.TCPConn) {}
