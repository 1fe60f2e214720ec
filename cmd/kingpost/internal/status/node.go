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
	// Notes lists the problems that do not keep the object from being Ready.
	Notes []string `json:"notes,omitempty"`

	state conditions.State
	// isUserResource marks a user's resource. There may be thousands of those, so the text shows only the first few.
	isUserResource bool
}

// maxShownResources is how many of the users' resources the text shows for each component.
const maxShownResources = 10

func (n *Node) setState(state conditions.State) {
	n.state = state
	n.Ready = state.IsReady()
	n.State = state.Level.String()
	n.Reason = state.Reason
	n.Message = state.Message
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

func newNode(kind, namespace, name string, state conditions.State) Node {
	n := Node{Kind: kind, Namespace: namespace, Name: name}
	n.setState(state)
	return n
}

// WriteJSON writes the whole tree.
func (n Node) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(n)
}

// WriteText writes the tree as a table.
func (n Node) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	n.writeRows(table, "", "")
	return table.Flush()
}

// oneLine puts a message on one line. It also removes control characters, so that a tenant's text, such as a
// container's termination message, cannot send commands to the terminal.
func oneLine(message string) string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(message, isSeparator), " ")
}

// writeRows writes a row for n, which starts with branch, and then the rows below n, which start with indent.
func (n Node) writeRows(table io.Writer, branch, indent string) {
	name := n.Name
	if n.isUserResource {
		name = n.Namespace + "/" + name
	}
	if n.Version != "" {
		name += " (" + n.Version + ")"
	}
	fmt.Fprintf(table, "%s%s %s\t%s\t%s\n", branch, n.Kind, name, n.State, oneLine(n.Message))

	rows := n.childRows()
	for i, child := range rows {
		if i < len(rows)-1 {
			child.writeRows(table, indent+"├─ ", indent+"│  ")
		} else {
			child.writeRows(table, indent+"└─ ", indent+"   ")
		}
	}
}

// childRows returns what the text shows directly below n: its children, a count of those left out, and its notes.
func (n Node) childRows() []Node {
	var shown []Node
	resources := 0
	for _, child := range n.Children {
		if child.isUserResource {
			resources++
		}
		if !child.isUserResource || resources <= maxShownResources {
			shown = append(shown, child)
		}
	}
	if resources > maxShownResources {
		more := fmt.Sprintf("%d more", resources-maxShownResources)
		shown = append(shown, Node{Kind: "and", Name: more, Message: "-o json lists them all"})
	}
	for _, note := range n.Notes {
		shown = append(shown, Node{Kind: "Note", Message: note})
	}
	return shown
}
