// Package resumetest plays a leader, its scraper and its successors in tests.
package resumetest

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/officer/internal/lines/linestest"
	"kingpost.io/kingpost/components/officer/internal/resume"
)

// Leader is a Ledger whose streams write to a Recorder.
type Leader struct {
	*resume.Ledger
	*linestest.Recorder
	// before is the sum of the last samples of the earlier leaders, and scraped is this leader's last sample.
	before, scraped Totals
}

// Totals are the lines that were counted, and those that were reported as lost.
type Totals struct{ Counted, Lost int }

// First returns a leader without a predecessor.
func First() *Leader {
	recorder := &linestest.Recorder{}
	return &Leader{Ledger: resume.NewLedger(recorder.Open), Recorder: recorder}
}

// Scrape delivers a scrape, and returns the sum of every leader's last sample.
func (l *Leader) Scrape() Totals {
	l.Checkpoint(func() map[string]uint64 {
		l.scraped = Totals{Counted: l.Requests, Lost: l.LostLines}
		return nil
	})()
	return l.sum()
}

func (l *Leader) sum() Totals {
	return Totals{Counted: l.before.Counted + l.scraped.Counted, Lost: l.before.Lost + l.scraped.Lost}
}

// Successor returns a leader that has inherited the Record of this moment, by way of its JSON.
func (l *Leader) Successor(t testing.TB) *Leader {
	text, err := json.Marshal(l.Record())
	require.NoError(t, err)
	var record resume.Record
	require.NoError(t, json.Unmarshal(text, &record))
	next := First()
	next.before = l.sum()
	next.Inherit(record, nil)
	return next
}

// Wait lets the time pass after which every missing line is given up.
func (l *Leader) Wait() {
	const longerThanThePatience = 30
	for range longerThanThePatience {
		l.Tick()
	}
}
