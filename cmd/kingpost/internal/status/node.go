// Package status reads the state of everything from the Platform down to its pods, and prints it.
package status

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"kingpost.io/kingpost/pkg/conditions"
)

// Node is one object. Its JSON is the output of "kingpost status -o json".
type Node struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Ready     bool   `json:"ready"`
	// State is Ready, Reconciling or Stalled.
	State    string `json:"state"`
	Reason   string `json:"reason,omitempty"`
	Message  string `json:"message,omitempty"`
	Version  string `json:"version,omitempty"`
	Children []Node `json:"children,omitempty"`
	// Notes tell of what is amiss without holding Ready back.
	Notes []string `json:"notes,omitempty"`

	state conditions.State
	// collapsible marks users' resources, of which there may be thousands.
	collapsible bool
}

// shownResources is how many of a component's users' resources the text shows.
const shownResources = 10

func (n *Node) set(state conditions.State) {
	n.state = state
	n.Ready, n.State, n.Reason, n.Message = state.IsReady(), state.Level.String(), state.Reason, state.Message
}

// hoistNotes moves a note that several children have to n, to be said once.
func (n *Node) hoistNotes() {
	var seen []string
	for _, child := range n.Children {
		for _, note := range child.Notes {
			if slices.Contains(seen, note) && !slices.Contains(n.Notes, note) {
				n.Notes = append(n.Notes, note)
			}
		}
		seen = append(seen, child.Notes...)
	}
	for i := range n.Children {
		n.Children[i].Notes = slices.DeleteFunc(n.Children[i].Notes, func(note string) bool { return slices.Contains(n.Notes, note) })
	}
}

func newNode(kind, namespace, name string, state conditions.State) Node {
	n := Node{Kind: kind, Namespace: namespace, Name: name}
	n.set(state)
	return n
}

// WriteJSON writes the whole tree.
func (n Node) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(n)
}

// WriteText draws the tree.
func (n Node) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	n.draw(table, "", "")
	return table.Flush()
}

// oneLine also keeps a tenant's words, such as a container's last, from steering the terminal.
func oneLine(message string) string {
	return strings.Join(strings.FieldsFunc(message, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func (n Node) draw(table io.Writer, branch, indent string) {
	name := n.Name
	if n.collapsible {
		name = n.Namespace + "/" + name
	}
	if n.Version != "" {
		name += " (" + n.Version + ")"
	}
	fmt.Fprintf(table, "%s%s %s\t%s\t%s\n", branch, n.Kind, name, n.State, oneLine(n.Message))

	var shown []Node
	resources := 0
	for _, child := range n.Children {
		if child.collapsible {
			resources++
		}
		if !child.collapsible || resources <= shownResources {
			shown = append(shown, child)
		}
	}
	if resources > shownResources {
		shown = append(shown, Node{Kind: "and", Name: fmt.Sprintf("%d more", resources-shownResources), Message: "-o json lists them all"})
	}
	for _, note := range n.Notes {
		shown = append(shown, Node{Kind: "Note", Message: note})
	}
	for i, child := range shown {
		if i < len(shown)-1 {
			child.draw(table, indent+"├─ ", indent+"│  ")
		} else {
			child.draw(table, indent+"└─ ", indent+"   ")
		}
	}
}
