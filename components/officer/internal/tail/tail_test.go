package tail

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type recorder []string

func (r *recorder) Line(line []byte) { *r = append(*r, string(line)) }
func (r *recorder) TooLong()         { *r = append(*r, "(too long)") }
func (r *recorder) Gap()             { *r = append(*r, "(gap)") }
func (r *recorder) Close()           {}

type log struct {
	*Follower
	t    *testing.T
	path string
	seen recorder
}

func follow(t *testing.T, fromStart bool) *log {
	l := &log{t: t, path: filepath.Join(t.TempDir(), "access.log")}
	l.Follower = New(l.path, fromStart, &l.seen, func() {})
	return l
}

// open opens the file as Traefik does, and returns what writes to it.
func (l *log) open() func(string) {
	file, err := os.OpenFile(l.path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	require.NoError(l.t, err)
	l.t.Cleanup(func() { assert.NoError(l.t, file.Close()) })
	return func(text string) {
		_, err := file.WriteString(text)
		require.NoError(l.t, err)
	}
}

func (l *log) expect(polls int, want string) {
	l.t.Helper()
	for range polls {
		l.Poll()
	}
	assert.Equal(l.t, want, strings.Join(l.seen, " "))
	l.seen = nil
}

func TestHistoryIsSkippedButNotALineThatHasYetToEnd(t *testing.T) {
	for fromStart, want := range map[bool]string{false: "", true: "old"} {
		l := follow(t, fromStart)
		write := l.open()
		write("old\nunfin")
		l.expect(2, want)
		write("ished\n" + strings.Repeat("x", 1<<20) + "\nnext\n")
		l.expect(2, "unfinished (too long) next")
		content, err := os.ReadFile(l.path)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(content), "old\n"), "the log is left as it is")
	}
}

func TestAFileThatComesLaterIsReadWhole(t *testing.T) {
	l := follow(t, false)
	l.expect(1, "")
	assert.Contains(t, l.Problem(), "access.log: no such file")
	l.open()("first\n")
	l.expect(1, "first")
	assert.Empty(t, l.Problem())
}

func TestARenamedFileIsReadUntilTraefikHasLeftIt(t *testing.T) {
	l := follow(t, false)
	old := l.open()
	l.expect(1, "")
	old("one\n")
	require.NoError(t, os.Rename(l.path, l.path+".1"))
	old("two\n")
	l.expect(1, "one two")
	assert.Empty(t, l.Problem())

	next := l.open() // logrotate makes it long before it tells Traefik.
	l.expect(3*lingerPolls, "")
	old("three\nfour")
	next("five\n")
	l.expect(1, "three five")
	l.expect(lingerPolls+1, "four")
	assert.Len(t, l.files, 1)
}

func TestTruncationIsSeenEvenIfTheFileHasGrownBack(t *testing.T) {
	l := follow(t, true)
	write := l.open()
	write("one\ncut sh")
	l.expect(1, "one")
	for _, text := range []string{"two", "longer than before"} {
		require.NoError(t, os.Truncate(l.path, 0))
		write(text + "\n")
		l.expect(2, "(gap) "+text)
	}
}

func TestAnOldFileThatCannotBeReadIsLeft(t *testing.T) {
	l := follow(t, true)
	l.open()("one\n")
	l.expect(1, "one")
	require.NoError(t, os.Remove(l.path))
	l.open()("two\n")
	l.expect(1, "two")
	require.NoError(t, l.files[0].Close())
	l.expect(lingerPolls+1, "")
	assert.Len(t, l.files, 1)
	assert.Empty(t, l.Problem())
}
