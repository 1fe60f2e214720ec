package sidecar

import (
	"cmp"
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

const dialTimeout = 5 * time.Second

// upstream is a connection to the broker. It connects at its first Write.
type upstream struct {
	address string
	// timeout is how long the broker may take to respond. Zero means idleTimeout.
	timeout time.Duration
	conn    *net.TCPConn
}

// Write sends part of a request, and restarts the timeout.
func (u *upstream) Write(p []byte) (int, error) {
	if u.conn == nil {
		conn, err := net.DialTimeout("tcp", u.address, dialTimeout)
		if err != nil {
			return 0, err
		}
		u.conn, _ = conn.(*net.TCPConn)
	}
	_ = u.conn.SetDeadline(time.Now().Add(cmp.Or(u.timeout, idleTimeout)))
	return u.conn.Write(p)
}

// Read reads part of a response. It must follow a successful Write.
func (u *upstream) Read(p []byte) (int, error) { return u.conn.Read(p) }

// close closes the connection in a way that makes the broker release its file descriptor. The broker does that only
// when it fails to write a response, so close sends one last request together with the end of the stream.
func (u *upstream) close() {
	if u.conn != nil {
		cork(u.conn)
		_ = u.conn.SetDeadline(time.Now().Add(time.Second))
		_ = kafkawire.Write(u.conn, kafkawire.EncodeRequest(0, &kmsg.ApiVersionsRequest{}))
		_ = u.conn.Close()
		u.conn = nil
	}
}
