package plan

import (
	"slices"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Action is what would happen to an object.
type Action string

// The actions. An object with None does not change. It is listed because it has refusals or notes, or because it owns
// a listed object.
const (
	None    Action = "none"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Plan is what a Request would do.
type Plan struct {
	// Objects lists each object after its owner.
	Objects  []*Entry  `json:"objects"`
	Warnings []Warning `json:"warnings"`
	// Unseen is empty unless the caller may not read the install.
	Unseen  []dryrun.Unseen `json:"unseen"`
	Summary Summary         `json:"summary"`
}

// Warning tells of a change to an object that may do harm.
type Warning struct {
	Type      dryrun.WarningType `json:"type"`
	Group     string             `json:"group,omitempty"`
	Kind      string             `json:"kind"`
	Namespace string             `json:"namespace,omitempty"`
	Name      string             `json:"name"`
	Message   string             `json:"message"`

	ref dryrun.Ref
}

// Summary counts the objects of a Plan. Restart counts workloads, not pods.
type Summary struct {
	Create   int `json:"create"`
	Update   int `json:"update"`
	Replace  int `json:"replace"`
	Delete   int `json:"delete"`
	Restart  int `json:"restart"`
	Refused  int `json:"refused"`
	Warnings int `json:"warnings"`
}

func (s *Summary) count(e *Entry) {
	switch e.Action {
	case Create:
		s.Create++
	case Update:
		s.Update++
	case Replace:
		s.Replace++
	case Delete:
		s.Delete++
	}
	if e.Restart != nil && e.Restart.How != onDelete {
		s.Restart++
	}
	if len(e.Refusals) > 0 {
		s.Refused++
	}
}

// Entry is one object in a Plan.
type Entry struct {
	Action    Action `json:"action"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Owner is the resource that the object is created for, as "Kind namespace/name".
	Owner string `json:"owner,omitempty"`
	// Succeeds names the deleted object that a new object takes the place of. Fields then compares the two.
	Succeeds string   `json:"succeeds,omitempty"`
	Fields   []Field  `json:"fields,omitempty"`
	Restart  *Restart `json:"restart,omitempty"`
	Refusals []string `json:"refusals,omitempty"`
	Notes    []string `json:"notes,omitempty"`

	ref, owner dryrun.Ref
	// depth is the number of owners above the entry, by which the text is indented.
	depth int
}

// Restart says that a workload's pods would be replaced.
type Restart struct {
	// How is RollingUpdate, Recreate or OnDelete.
	How  string   `json:"how"`
	Pods []string `json:"pods"`
}

// The values of Restart.How.
const (
	rollingUpdate = "RollingUpdate"
	recreate      = "Recreate"
	onDelete      = "OnDelete"
)

// HasChanges reports whether anything would be written.
func (p *Plan) HasChanges() bool {
	return slices.ContainsFunc(p.Objects, func(e *Entry) bool { return e.Action != None })
}
