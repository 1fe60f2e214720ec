package sidecar

import (
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// upstream is a connection to the broker, made when it is first needed.
type upstream struct {
	address string
	// patience is how long the broker has to answer. Default: idleTime.
	patience time.Duration
	conn     *net.TCPConn
}

// Write sends a request.
func (u *upstream) Write(p []byte) (int, error) {
	if u.conn == nil {
		conn, err := net.DialTimeout("tcp", u.address, 5*time.Second)
		if err != nil {
			return 0, err
		}
		u.conn, _ = conn.(*net.TCPConn)
	}
	if u.patience == 0 {
		u.patience = idleTime
	}
	_ = u.conn.SetDeadline(time.Now().Add(u.patience))
	return u.conn.Write(p)
}

func (u *upstream) Read(p []byte) (int, error) { return u.conn.Read(p) }

// close hangs up so that the broker lets go of its descriptor, which it does only when it fails to write an answer.
// So a last request goes out together with the end of the stream.
func (u *upstream) close() {
	if u.conn != nil {
		cork(u.conn)
		_ = u.conn.SetDeadline(time.Now().Add(time.Second))
		_ = kafkawire.Write(u.conn, kafkawire.Encode(0, &kmsg.ApiVersionsRequest{}))
		_ = u.conn.Close()
		u.conn = nil
	}
}
