package resume_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/components/officer/internal/resume/resumetest"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

// play passes on the numbers in a script. The word gap reports a gap, doubt doubts, and later lets two seconds pass.
func play(s *resume.Stream, script string) {
	at := noon
	s.Advance(func(w resume.Writer) resume.Position {
		for word := range strings.FieldsSeq(script) {
			switch word {
			case "gap":
				w.Gap()
			case "doubt":
				w.Doubt()
			case "later":
				at = at.Add(2 * time.Second)
			default:
				w.Line([]byte(word), true, at)
			}
		}
		return resume.Position{Time: at}
	})
}

func TestOnlyNumbersThatStayMissingAroundAGapAreLost(t *testing.T) {
	for script, want := range map[string]string{
		"10 12 11 gap 20 22 21":         "(gap) (7 lost)",
		"10 12 gap 20 19 22":            "(gap) (8 lost)",
		"10 13 later 20":                "",
		"10 gap later 15 later 20":      "(gap) (4 lost)",
		"gap 500 502":                   "(gap) (1 lost)",
		"10 doubt 11 12":                "",
		"10 doubt 14 12":                "(gap) (2 lost)",
		"90 gap 2 1 5":                  "(gap) (2 lost)",
		"90 92 gap 95 later 3 1 2 text": "(gap) (3 lost)",
	} {
		l := resumetest.First()
		play(l.Ledger.Open(resume.Start{Key: "k", Source: "edge"}), script)
		l.Wait()
		reports := slices.DeleteFunc(l.Events, func(event string) bool { return event[0] != '(' })
		assert.Equal(t, want, strings.Join(reports, " "), script)
	}
}

func TestAMissingLineIsWaitedFor(t *testing.T) {
	l := resumetest.First()
	s := l.Ledger.Open(resume.Start{Key: "k", Source: "edge"})
	play(s, "1 gap 5")
	for range 10 {
		l.Tick()
	}
	play(s, "3")
	assert.Equal(t, resumetest.Totals{Counted: 3}, l.Scrape())
	s.Close()
	assert.Equal(t, resumetest.Totals{Counted: 3, Lost: 2}, l.Scrape(), "nothing more can come")
}

func TestTheSuccessorGetsThePositionOfTheLatestScrapeThatWasDelivered(t *testing.T) {
	l := resumetest.First()
	s := l.Ledger.Open(resume.Start{Key: "k", Source: "edge", Position: resume.Position{Lines: 1}})
	var deliver []func()
	for lines := 2; lines <= 4; lines++ {
		s.MoveTo(resume.Position{Lines: lines})
		deliver = append(deliver, l.Checkpoint(func() map[string]uint64 { return map[string]uint64{"edge": uint64(10 * lines)} }))
	}
	inherited := func(l *resumetest.Leader) int {
		position, _ := l.Inherited("k")
		return position.Lines
	}
	assert.Equal(t, 1, inherited(l.Successor(t)))
	deliver[1]()
	deliver[0]()
	next := l.Successor(t)
	assert.Equal(t, 3, inherited(next))
	assert.Equal(t, "(gap) (30 lost)", next.Take(), "those lines were waiting for slow rules")

	third := next.Successor(t)
	assert.Equal(t, 3, inherited(third), "a leader that was never scraped passes everything on")
	assert.Equal(t, 30, third.Scrape().Lost)
	assert.Empty(t, third.Successor(t).Take())
}

func TestTheUnscrapedLinesOfALogThatIsGoneAreLost(t *testing.T) {
	l := resumetest.First()
	ended, whole := l.Ledger.Open(resume.Start{Key: "ended", Source: "edge"}), l.Ledger.Open(resume.Start{Key: "whole", Source: "edge"})
	play(ended, "1 2")
	play(whole, "1")
	l.Scrape()
	play(ended, "3 4 5")
	ended.Close()
	whole.Close()

	next := l.Successor(t)
	assert.Equal(t, []string{"ended"}, next.InheritedKeys(""))
	next.Abandon(next.InheritedKeys(""))
	assert.Equal(t, resumetest.Totals{Counted: 3, Lost: 3}, next.Scrape())
	l.Scrape()
	assert.Empty(t, l.Record().Streams)
}

func TestPushedLinesAreCountedOrLostThroughAnyHandOvers(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		l, sent := resumetest.First(), 0
		start := resume.Start{Key: "k", Source: "edge", Pushed: true, FromFirstRequest: true}
		s := l.Ledger.Open(start)
		batch := func() (script string) {
			size := 1 + random.IntN(5)
			for _, i := range random.Perm(size) {
				script += fmt.Sprint(" ", sent+1+i)
			}
			sent += size
			return script
		}
		for range 20 {
			switch random.IntN(5) {
			case 0:
				l.Scrape()
			case 1:
				l = l.Successor(t)
				s = l.Ledger.Open(start)
			case 2:
				batch() // It never arrives.
				play(s, "doubt")
			default:
				play(s, batch())
			}
		}
		play(s, batch())
		l.Wait()
		got := l.Scrape()
		require.Equal(t, sent, got.Counted+got.Lost, "seed %d", seed)
	}
}

func TestARecordStaysSmallEnoughForALease(t *testing.T) {
	l := resumetest.First()
	size := func() int {
		l.Scrape()
		text, err := json.Marshal(l.Record())
		require.NoError(t, err)
		return len(text)
	}
	filtered := l.Ledger.Open(resume.Start{Key: "filtered", Source: "edge"})
	for i := range 10_000 {
		play(filtered, fmt.Sprint(1+2*i))
	}
	assert.Less(t, size(), 10_000)

	for i := range 5000 {
		play(l.Ledger.Open(resume.Start{Key: fmt.Sprint(i), Source: "edge"}), "1")
	}
	assert.Less(t, size(), 1000)
	next := resumetest.First()
	next.Inherit(l.Record(), []string{"edge"})
	assert.Equal(t, "(gap)", next.Take())
}

func TestALineThatTurnsUpAfterAllIsTakenOffTheNextLoss(t *testing.T) {
	l := resumetest.First()
	s := l.Ledger.Open(resume.Start{Key: "k", Source: "edge"})
	play(s, "10 gap 13")
	l.Wait()
	play(s, "11 12 gap 17")
	l.Wait()
	assert.Equal(t, resumetest.Totals{Counted: 5, Lost: 3}, l.Scrape())
}

func TestTheRequestsThatAreRunningAtAHandOverCanBeLost(t *testing.T) {
	l, start := resumetest.First(), resume.Start{Key: "k", Source: "edge", Pushed: true}
	s := l.Ledger.Open(start)
	for i := range 101 {
		play(s, fmt.Sprint(1+2*i))
	}
	l = l.Successor(t)
	play(l.Ledger.Open(start), "doubt 202")
	l.Wait()
	assert.Equal(t, resumetest.Totals{Counted: 1, Lost: 201}, l.Scrape())
}

func TestWhatThePredecessorHadReadIsLostIfTheLogEndsSooner(t *testing.T) {
	l, start := resumetest.First(), resume.Start{Key: "k", Source: "edge"}
	play(l.Ledger.Open(start), "1 2 3 4 5")
	l = l.Successor(t)
	play(l.Ledger.Open(start), "1")
	l = l.Successor(t)
	s := l.Ledger.Open(start)
	play(s, "1 2")
	s.Close()
	assert.Equal(t, resumetest.Totals{Counted: 2, Lost: 3}, l.Scrape())
}

func TestNothingIsReadAgainIfThereHasNeverBeenAScraper(t *testing.T) {
	for wasScraped, want := range map[bool]int{false: 7, true: 0} {
		l := resumetest.First()
		if wasScraped {
			l.Scrape()
		}
		l = l.Successor(t)
		l.Ledger.Open(resume.Start{Key: "k", Source: "edge"}).MoveTo(resume.Position{Lines: 7})
		for range time.Hour / resume.TickInterval {
			l.Tick()
		}
		assert.Equal(t, want, l.Record().Streams["k"].Lines)
	}
}
