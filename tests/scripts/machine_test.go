//go:build integration

// Package scripts runs the Makefile and the scripts in hack/ as a user who is not root, with stand-ins for Docker,
// kind, Go and the package managers.
package scripts

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	checkout = "../.."
	nobody   = 65534
)

// commonPrograms are the only real ones that the scripts find. Both Linux and macOS have them.
var commonPrograms = strings.Fields(`awk basename bash cat chmod cksum cp dirname echo env find grep ln make mkdir
	mktemp mv perl rm rmdir sed sh sleep sort tar touch tr xargs`)

// machine is a home folder with a copy of the checkout. It pretends to be a Mac whose Docker engine runs on arm64.
type machine struct {
	t          *testing.T
	home, repo string
	env        []string
}

func newMachine(t *testing.T) *machine {
	// No other user can enter the folders of t.TempDir.
	home, err := os.MkdirTemp("/tmp", "scripts")
	require.NoError(t, err)
	home, err = filepath.EvalSymlinks(home)
	require.NoError(t, err)
	m := &machine{t, home, home + "/kingpost", nil}
	m.env = []string{"HOME=" + home, "PATH=" + home + "/bin", "FAKE_SYSTEM=Darwin arm64"}
	t.Cleanup(func() {
		m.walk(func(path string, entry fs.DirEntry) error {
			if entry.IsDir() {
				return os.Chmod(path, 0o700)
			}
			return nil
		})
		require.NoError(t, os.RemoveAll(home))
	})

	for _, folder := range []string{"hack", "charts", "tests/doubles"} {
		require.NoError(t, os.CopyFS(filepath.Join(m.repo, folder), os.DirFS(filepath.Join(checkout, folder))))
	}
	for _, folder := range strings.Fields("apis cmd config controllers manifests pkg ../bin") {
		require.NoError(t, os.Mkdir(filepath.Join(m.repo, folder), 0o755))
	}
	for _, file := range []string{"Makefile", "go.mod", "components/router/internal/resources/pod.go"} {
		m.write(file, read(t, filepath.Join(checkout, file)))
	}
	m.write("../stand-in", read(t, "testdata/stand-in.sh"))
	m.write("../calls", "")
	for _, program := range commonPrograms {
		path, err := exec.LookPath(program)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(path, home+"/bin/"+program))
	}
	m.install("docker", "go", "python3", "shasum", "uname")
	return m
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// write makes an executable file at a path from the checkout.
func (m *machine) write(path, content string) {
	path = filepath.Join(m.repo, path)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(m.t, os.WriteFile(path, []byte(content), 0o755))
}

// install puts stand-ins on the PATH.
func (m *machine) install(programs ...string) {
	for _, program := range programs {
		require.NoError(m.t, os.Symlink(m.home+"/stand-in", m.home+"/bin/"+program))
	}
}

func (m *machine) walk(visit func(string, fs.DirEntry) error) {
	require.NoError(m.t, filepath.WalkDir(m.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return visit(path, entry)
	}))
}

// run gives a command line to the shell in the checkout, and returns all that it printed.
func (m *machine) run(line string) (string, error) {
	cmd := exec.CommandContext(m.t.Context(), m.home+"/bin/sh", "-c", line)
	cmd.Dir, cmd.Env = m.repo, m.env
	if os.Geteuid() == 0 {
		m.walk(func(path string, _ fs.DirEntry) error { return os.Lchown(path, nobody, nobody) })
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (m *machine) mustRun(line string) {
	m.t.Helper()
	output, err := m.run(line)
	require.NoError(m.t, err, "%s:\n%s", line, output)
}

// calls returns the recorded command lines that contain a text.
func (m *machine) calls(text string) (found []string) {
	for line := range strings.Lines(read(m.t, m.home+"/calls")) {
		if strings.Contains(line, text) {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}

// requireEach checks that there are calls with one text, and that each of them has the other.
func (m *machine) requireEach(text, want string) {
	m.t.Helper()
	calls := m.calls(text)
	require.NotEmpty(m.t, calls, "no call has %q", text)
	for _, call := range calls {
		require.Contains(m.t, call, want)
	}
}
