package freeport

import (
	"net"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAddressIsNewAndFreeAndOutsideTheKernelsRange(t *testing.T) {
	first, err := Address()
	require.NoError(t, err)
	port := int(netip.MustParseAddrPort(first).Port())
	assert.Less(t, port, 32768)

	busy, err := listen(port + 1)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, busy.Close()) })
	second, err := Address()
	require.NoError(t, err)
	assert.NotContains(t, []string{first, busy.Addr().String()}, second)

	listener, err := net.Listen("tcp", second)
	require.NoError(t, err)
	assert.NoError(t, listener.Close())
}
