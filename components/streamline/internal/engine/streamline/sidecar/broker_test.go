package sidecar

import (
	"net"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/launcher"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// binaryVariable names the real broker's program.
const binaryVariable = "STREAMLINE_BINARY"

func noSync(*os.File) error { return nil }

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

// startBroker runs the real broker on a folder, as its pod does, until kill is called or the test ends.
func startBroker(t testing.TB, folder string) (address string, kill func()) {
	program := os.Getenv(binaryVariable)
	require.FileExists(t, program, "%s has to name the broker's program", binaryVariable)
	require.NoError(t, launcher.Repair(folder, t.Output()))
	address = freeAddress(t)
	broker := exec.CommandContext(t.Context(), program, "--data-dir="+folder, "--listen-addr="+address, "--http-addr="+freeAddress(t))
	broker.Env = []string{"RUST_LOG=error", "STREAMLINE_WAL_ENABLED=false", "STREAMLINE_ZEROCOPY_RESPONSE_CACHE=false"}
	broker.Dir = t.TempDir()
	output, err := os.Create(broker.Dir + "/log")
	require.NoError(t, err)
	broker.Stdout, broker.Stderr = output, output
	require.NoError(t, broker.Start())
	require.NoError(t, output.Close())
	kill = sync.OnceFunc(func() { _, _ = broker.Process.Kill(), broker.Wait() })
	t.Cleanup(kill)

	conn := upstream{address: address}
	defer conn.close()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if _, err := kafkawire.RoundTrip[kmsg.Response](&conn, &kmsg.ApiVersionsRequest{}); err == nil {
			return address, kill
		} else if time.Since(start) > 20*time.Second {
			log, _ := os.ReadFile(output.Name())
			require.FailNow(t, "the broker did not start", "%s", log)
		}
	}
}
