package plan

import (
	"slices"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Action is what becomes of an object.
type Action string

// The actions. None is for an object that is listed for its remarks, or for what it owns.
const (
	None    Action = "none"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Plan is what a Request would do.
type Plan struct {
	// Objects come each after its owner.
	Objects []*Entry `json:"objects"`
	Summary Summary  `json:"summary"`
}

// Summary counts objects, but for Restart, which counts workloads.
type Summary struct {
	Create  int `json:"create"`
	Update  int `json:"update"`
	Replace int `json:"replace"`
	Delete  int `json:"delete"`
	Restart int `json:"restart"`
	Refused int `json:"refused"`
}

// Entry is one object in a Plan.
type Entry struct {
	Action    Action `json:"action"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Owner is the resource that yields it, as "Kind namespace/name".
	Owner string `json:"owner,omitempty"`
	// Succeeds names the object that a new one takes over from. Fields then compares the two.
	Succeeds string   `json:"succeeds,omitempty"`
	Fields   []Field  `json:"fields,omitempty"`
	Restart  *Restart `json:"restart,omitempty"`
	Refusals []string `json:"refusals,omitempty"`
	Notes    []string `json:"notes,omitempty"`

	ref, owner dryrun.Ref
	depth      int
}

// Restart says that a workload's pods would be replaced.
type Restart struct {
	// How is RollingUpdate, Recreate or OnDelete.
	How  string   `json:"how"`
	Pods []string `json:"pods"`
}

// Changes reports whether anything would be written.
func (p *Plan) Changes() bool {
	return slices.ContainsFunc(p.Objects, func(e *Entry) bool { return e.Action != None })
}
