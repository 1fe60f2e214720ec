// Package valkey runs a real Valkey server on loopback, for tests.
package valkey

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/tests/freeport"
)

// Server is a valkey-server process. It saves nothing unless it is told to, and ends with its test.
type Server struct {
	// Address is the server's host and port. A restart keeps it.
	Address string

	t       testing.TB
	args    []string
	folder  string
	process *exec.Cmd
}

// Start starts a server with further arguments, such as "--requirepass", "secret", and returns once it is ready.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	address, err := freeport.Address()
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	s := &Server{Address: address, t: t, folder: t.TempDir()}
	s.args = append([]string{"--bind", host, "--port", port, "--dir", s.folder, "--save", ""}, args...)
	t.Cleanup(s.Stop)
	s.Restart()
	return s
}

// Stop kills the server, if it runs.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Kill() // An error means that the server has ended already.
		_ = s.process.Wait()         // The error only tells of the signal.
		s.process = nil
	}
}

// Restart stops the server if it runs, and starts it again. It comes back empty, unless it was told to SAVE.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	program, err := findProgram()
	require.NoError(s.t, err)
	log, err := os.Create(filepath.Join(s.folder, "log"))
	require.NoError(s.t, err)
	process := exec.Command(program, s.args...)
	process.Stdout, process.Stderr = log, log
	require.NoError(s.t, process.Start())
	s.process = process
	require.NoError(s.t, log.Close())

	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		output, err := os.ReadFile(log.Name())
		require.NoError(s.t, err)
		if strings.Contains(string(output), "Ready to accept connections") {
			return
		}
		require.True(s.t, time.Now().Before(deadline), "valkey-server did not start:\n%s", output)
	}
}

// Freeze suspends the server. It then accepts connections and answers nothing.
func (s *Server) Freeze() { require.NoError(s.t, s.process.Process.Signal(syscall.SIGSTOP)) }

// Resume ends a Freeze. The server then runs the commands that it was sent meanwhile.
func (s *Server) Resume() { require.NoError(s.t, s.process.Process.Signal(syscall.SIGCONT)) }

// findProgram returns the path of valkey-server, which hack/tools installs unless it is on the PATH.
var findProgram = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the checkout: %w", err)
	}
	checkout := filepath.Dir(strings.TrimSpace(string(module)))
	if output, err := exec.Command(checkout+"/hack/tools", "valkey").CombinedOutput(); err != nil {
		return "", fmt.Errorf("hack/tools valkey: %w: %s", err, output)
	}
	if path, err := exec.LookPath("valkey-server"); err == nil {
		return path, nil
	}
	return checkout + "/.tools/bin/valkey-server", nil
})
