package status

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/printable"
)

// Messages hold tenants' text, such as a container's last words. No format lets that send commands to the terminal.

// maxShownResources is how many of the resources that may be left out the text shows below one node.
const maxShownResources = 10

// WriteJSON writes the whole tree.
func (n Node) WriteJSON(out io.Writer) error {
	encoded, err := n.encode()
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}

// WriteYAML writes the same fields as WriteJSON.
func (n Node) WriteYAML(out io.Writer) error {
	encoded, err := n.encode()
	if err == nil {
		encoded, err = yaml.JSONToYAML(encoded)
	}
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}

// encode returns the tree as JSON. The encoder escapes only the first 32 control characters, so this replaces the rest.
func (n Node) encode() (encoded []byte, _ error) {
	raw, err := json.MarshalIndent(n, "", "  ")
	for line := range strings.SplitSeq(string(raw), "\n") {
		encoded = fmt.Appendln(encoded, printable.Text(line))
	}
	return encoded, err
}

// WriteText writes the tree as a table.
func (n Node) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	n.writeRows(table, "", "")
	return table.Flush()
}

// writeRows writes a row for n, which starts with branch, and then the rows below n, which start with indent.
func (n Node) writeRows(table io.Writer, branch, indent string) {
	name := n.Name
	if n.showsNamespace {
		name = n.Namespace + "/" + name
	}
	if n.Version != "" {
		name += " (" + n.Version + ")"
	}
	fmt.Fprintf(table, "%s%s %s\t%s\t%s\n", branch, n.Kind, printable.OneLine(name), n.State, printable.OneLine(n.Message))

	rows := n.childRows()
	for i, child := range rows {
		if i < len(rows)-1 {
			child.writeRows(table, indent+"├─ ", indent+"│  ")
		} else {
			child.writeRows(table, indent+"└─ ", indent+"   ")
		}
	}
}

// childRows returns what the text shows directly below n.
func (n Node) childRows() []Node {
	var rows []Node
	for _, c := range n.Conditions {
		rows = append(rows, Node{Kind: "Condition", Name: c.Type, State: string(c.Status), Message: c.Message})
	}
	for _, w := range n.Warnings {
		message := w.Message
		if w.Object != n.Kind+" "+n.Name {
			message = w.Object + ": " + message
		}
		rows = append(rows, Node{Kind: "Warning", Name: w.Reason, State: ago(w.LastSeen.Time), Message: message})
	}
	rows = append(rows, n.shownChildren()...)
	for _, note := range n.Notes {
		rows = append(rows, Node{Kind: "Note", Message: note})
	}
	for _, unseen := range n.Unseen {
		rows = append(rows, Node{Kind: "Not seen", Message: unseen})
	}
	return rows
}

// shownChildren returns the children that the text shows, and then a count of those that it leaves out.
func (n Node) shownChildren() (shown []Node) {
	optional := 0
	for _, child := range n.Children {
		if child.mayBeLeftOut {
			optional++
		}
		if !child.mayBeLeftOut || optional <= maxShownResources {
			shown = append(shown, child)
		}
	}
	if optional > maxShownResources {
		more := fmt.Sprintf("%d more", optional-maxShownResources)
		shown = append(shown, Node{Kind: "and", Name: more, Message: "-o json lists them all"})
	}
	return shown
}
