package tail

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/officer/internal/resume/resumetest"
)

type log struct {
	*Follower
	t      *testing.T
	path   string
	leader *resumetest.Leader
}

func follow(t *testing.T, fromStart bool) *log {
	l := &log{t: t, path: filepath.Join(t.TempDir(), "access.log"), leader: resumetest.First()}
	l.Follower = New(Source{Name: "edge", Path: l.path, FromStart: fromStart}, l.leader.Ledger, func() {})
	return l
}

// handOver replaces the Follower with its successor.
func (l *log) handOver() {
	for _, open := range l.files {
		require.NoError(l.t, open.Close())
	}
	l.leader = l.leader.Successor(l.t)
	l.Follower = New(l.source, l.leader.Ledger, func() {})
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
	assert.Equal(l.t, want, l.leader.Take())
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

func TestASuccessorStartsAtTheLineInWhichTheLastScrapeEnded(t *testing.T) {
	l := follow(t, false)
	write := l.open()
	write("history\n")
	l.expect(1, "")
	write("1\n2 unfin")
	l.expect(1, "1")
	l.leader.Scrape()
	write("ished\n3\n")
	l.expect(1, "2 unfinished 3")
	l.handOver()
	l.expect(1, "2 unfinished 3")

	write(strings.Repeat("x", 1<<20))
	l.expect(1, "")
	l.leader.Scrape()
	l.handOver()
	write("\n4\n")
	l.expect(1, "(too long) 4")
	assert.True(t, l.leader.HasRequests("edge"))
}

func TestEveryLineIsScrapedOnceThroughAnyRotationsAndHandOvers(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := follow(t, false)
		l.Poll()
		write, sent, rotations := l.open(), 0, 0
		if seed%2 == 0 {
			l.Poll()
		} else {
			l.handOver() // The predecessor has seen no file.
		}
		for step := range 25 {
			switch random.IntN(6) {
			case 0:
				l.leader.Scrape()
			case 1:
				l.handOver()
			case 2:
				rotations++
				rotated := fmt.Sprint(l.path, "-2026030", rotations)
				require.NoError(t, os.Rename(l.path, rotated))
				require.NoError(t, os.Chtimes(rotated, time.Time{}, time.Now().Add(time.Duration(step+1)*time.Second)))
				write = l.open()
				l.Poll()
			case 3:
				l.Poll()
			default:
				sent++
				write(fmt.Sprintln(sent))
			}
		}
		l.Poll()
		l.leader.Wait()
		require.Equal(t, resumetest.Totals{Counted: sent}, l.leader.Scrape(), "seed %d", seed)
	}
}

func TestWhatARotationTakesAwayDuringAHandOverIsCountedAsLost(t *testing.T) {
	for name, c := range map[string]struct {
		copied, want string
	}{
		"a copy that lacks the last line": {"1\n2\n3\n", "2 3 5 (gap) (1 lost)"},
		"a compressed copy":               {"\x1f\x8b", "(gap) 5 (3 lost)"},
	} {
		l := follow(t, true)
		write := l.open()
		write("1\n")
		l.expect(1, "1")
		l.leader.Scrape()
		write("2\n3\n4\n")
		l.handOver()
		require.NoError(t, os.WriteFile(l.path+".1", []byte(c.copied), 0o600))
		require.NoError(t, os.Truncate(l.path, 0))
		write("5\n")
		l.Poll()
		l.leader.Wait()
		assert.Equal(t, c.want, l.leader.Take(), name)
	}
}
