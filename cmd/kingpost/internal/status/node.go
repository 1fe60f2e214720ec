// Package status reads the state of the Platform or of users' resources, down to their pods, and prints it.
package status

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/pkg/conditions"
)

// Node is one object. Its JSON is the output of "kingpost status -o json".
type Node struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Ready     bool   `json:"ready"`
	// State is Ready, Reconciling or Stalled.
	State   string `json:"state"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	Version string `json:"version,omitempty"`
	// Conditions holds conditions of a user's resource other than the three that State sums up.
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Warnings holds the latest Warning Events, the newest first.
	Warnings []Warning `json:"warnings,omitempty"`
	Children []Node    `json:"children,omitempty"`
	// Notes lists the problems that do not keep the object from being Ready, and says where to look next.
	Notes []string `json:"notes,omitempty"`
	// Unseen says what could not be read, and why.
	Unseen []string `json:"unseen,omitempty"`

	state conditions.State
	// mayBeLeftOut marks a user's resource of which there may be thousands, so that the text shows only the first few.
	mayBeLeftOut bool
	// showsNamespace means that no row above this one names its namespace.
	showsNamespace bool
}

// Warning is a Warning Event.
type Warning struct {
	// Object is the kind and the name of what the Event is about.
	Object   string      `json:"object"`
	Reason   string      `json:"reason"`
	Message  string      `json:"message"`
	LastSeen metav1.Time `json:"lastSeen"`
}

func newNode(kind, namespace, name string, state conditions.State) Node {
	n := Node{Kind: kind, Namespace: namespace, Name: name}
	n.setState(state)
	return n
}

func (n *Node) setState(state conditions.State) {
	n.state = state
	n.Ready = state.IsReady()
	n.State = state.Level.String()
	n.Reason = state.Reason
	n.Message = state.Message
}

// The kinds of the nodes that are no user's resource, and can be a root.
const (
	platformKind   = "Platform"
	namespaceKind  = "Namespace"
	namespacesKind = "Namespaces"
)

// Err returns an error unless the root of a tree is Ready.
func (n Node) Err() error {
	switch {
	case n.Ready:
		return nil
	case n.Kind == platformKind:
		return errors.New("the Platform is not Ready")
	case n.Kind == namespaceKind || n.Kind == namespacesKind:
		return errors.New("not every resource is known to be Ready")
	}
	return fmt.Errorf("%s %s/%s is not Ready", n.Kind, n.Namespace, n.Name)
}

// moveSharedNotesUp moves each note that several children have to n, so that it is printed only once.
func (n *Node) moveSharedNotesUp() {
	var seen []string
	for _, child := range n.Children {
		for _, note := range child.Notes {
			if slices.Contains(seen, note) && !slices.Contains(n.Notes, note) {
				n.Notes = append(n.Notes, note)
			}
		}
		seen = append(seen, child.Notes...)
	}
	isShared := func(note string) bool { return slices.Contains(n.Notes, note) }
	for i := range n.Children {
		n.Children[i].Notes = slices.DeleteFunc(n.Children[i].Notes, isShared)
	}
}

// sortWorstFirst puts Stalled nodes first, and ready nodes last.
func sortWorstFirst(nodes []Node) {
	slices.SortStableFunc(nodes, func(a, b Node) int { return cmp.Compare(b.state.Level, a.state.Level) })
}
