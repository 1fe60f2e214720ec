package rawsocket

import (
	"bytes"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWrappedConnectionBehavesAsAnyOther(t *testing.T) {
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer plain.Close() //nolint:errcheck // The test is over.
	dialed, err := net.Dial("tcp", plain.Addr().String())
	require.NoError(t, err)
	client := Wrap(dialed)
	server, err := Listener(plain).Accept()
	require.NoError(t, err)

	require.NoError(t, server.SetReadDeadline(time.Unix(1, 0)))
	_, err = server.Read(make([]byte, 1))
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	require.NoError(t, server.SetReadDeadline(time.Time{}))

	sent := bytes.Repeat([]byte("more than a socket takes at once "), 500_000)
	go func() {
		n, err := client.Write(sent)
		assert.NoError(t, err)
		assert.Len(t, sent, n)
		assert.NoError(t, client.Close())
	}()
	got, err := io.ReadAll(server)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(sent, got))

	require.NoError(t, server.Close())
	_, err = server.Write([]byte("late"))
	require.ErrorIs(t, err, net.ErrClosed)
}
