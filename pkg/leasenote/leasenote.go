// Package leasenote lets a leader leave a text for its stand-bys and its successor. The text is an annotation on the
// lease, and is written only when the lease is renewed or released, so it costs no request of its own.
package leasenote

import (
	"context"
	"strconv"
	"sync"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/utils/ptr"
)

const (
	textAnnotation = "kingpost.io/handover"
	// termAnnotation holds the lease's number of transitions when the text was written. A leader that knows nothing of
	// notes keeps both annotations, and the number then shows that the text is out of date.
	termAnnotation = "kingpost.io/handover-term"
)

// Note is the text on one lease. Its zero value is ready to use, and stays empty unless Wrap's client is in use.
type Note struct {
	mu       sync.Mutex
	received string
	compose  func() string
}

// Received returns the text that the lease had when it was last read. For a new leader, that is its predecessor's last.
func (n *Note) Received() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.received
}

// SetComposer makes each later write of the lease carry what compose returns then, which must be under 250 KiB. Until
// this call, a leader passes on the text that it has received.
func (n *Note) SetComposer(compose func() string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.compose = compose
}

// Wrap returns a client for leader election that reads and writes the note.
func (n *Note) Wrap(client coordinationclient.LeasesGetter) coordinationclient.LeasesGetter {
	return leasesGetter{note: n, next: client}
}

type leasesGetter struct {
	note *Note
	next coordinationclient.LeasesGetter
}

func (g leasesGetter) Leases(namespace string) coordinationclient.LeaseInterface {
	return leases{note: g.note, LeaseInterface: g.next.Leases(namespace)}
}

type leases struct {
	note *Note
	coordinationclient.LeaseInterface
}

func termOf(lease *coordinationv1.Lease) string {
	return strconv.Itoa(int(ptr.Deref(lease.Spec.LeaseTransitions, 0)))
}

func (l leases) Get(ctx context.Context, name string, options metav1.GetOptions) (*coordinationv1.Lease, error) {
	lease, err := l.LeaseInterface.Get(ctx, name, options)
	if err != nil {
		return lease, err
	}
	l.note.mu.Lock()
	defer l.note.mu.Unlock()
	l.note.received = ""
	if lease.Annotations[termAnnotation] == termOf(lease) {
		l.note.received = lease.Annotations[textAnnotation]
	}
	return lease, nil
}

func (l leases) Update(
	ctx context.Context, lease *coordinationv1.Lease, options metav1.UpdateOptions,
) (*coordinationv1.Lease, error) {
	l.note.mu.Lock()
	text, compose := l.note.received, l.note.compose
	l.note.mu.Unlock()
	if compose != nil {
		text = compose()
	}
	if text != "" {
		metav1.SetMetaDataAnnotation(&lease.ObjectMeta, textAnnotation, text)
		metav1.SetMetaDataAnnotation(&lease.ObjectMeta, termAnnotation, termOf(lease))
	}
	return l.LeaseInterface.Update(ctx, lease, options)
}
