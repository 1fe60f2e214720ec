package officer

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/pkg/leasenote"
)

// leaderNote is the JSON that the leader keeps on its lease. It is a stored form.
type leaderNote struct {
	Leader addresses     `json:"leader"`
	Logs   resume.Record `json:"logs"`
}

// addresses are the hosts and ports at which one officer takes the requests that only the leader can answer.
type addresses struct {
	OTLP    string `json:"otlp,omitempty"`
	Tenants string `json:"tenants,omitempty"`
}

// handover reads and writes the note on the lease.
type handover struct {
	note *leasenote.Note
	own  addresses
	// leading means that this process has taken over, and counts the lines.
	leading atomic.Bool
}

func (h *handover) received() (note leaderNote, err error) {
	if text := h.note.Received(); text != "" {
		err = json.Unmarshal([]byte(text), &note)
	}
	return note, err
}

// inherited returns what the last leader has left, and reports whether there was one that left everything.
func (h *handover) inherited(ctx context.Context) (_ resume.Record, isComplete bool) {
	note, err := h.received()
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot read the last leader's positions, so the logs are read from now on")
		return resume.Record{Incomplete: true}, false
	}
	return note.Logs, h.note.Received() != "" && !note.Logs.Incomplete
}

// lead makes each renewal of the lease, and its release, carry the ledger's positions.
func (h *handover) lead(ledger *resume.Ledger) {
	h.note.SetComposer(func() string {
		text, _ := json.Marshal(leaderNote{Leader: h.own, Logs: ledger.Record()}) // Record has encoded itself once.
		return string(text)
	})
	h.leading.Store(true)
}

// leader returns the addresses of the process that counts the lines. They are empty if it is not known.
func (h *handover) leader() addresses {
	if h.leading.Load() {
		return h.own
	}
	// After a restart of the container, the note still has this pod's addresses.
	if note, err := h.received(); err == nil && note.Leader != h.own {
		return note.Leader
	}
	return addresses{}
}
