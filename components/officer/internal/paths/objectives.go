package paths

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/automaton"
)

// maxObjectives is also in the CRD's schema. It must not exceed the bits of an ObjectiveSet.
const maxObjectives = 20

// Objective is a compiled objective.
type Objective struct {
	Name string
	// Latency is the longest duration of a good request, or 0 if any duration is good.
	Latency time.Duration
	// Target is the share of the requests that should be good, between 0 and 1.
	Target float64
	// paths has one expression, or none if the objective covers every request.
	paths list
}

// ObjectiveSet has one bit for each of Rules.Objectives.
type ObjectiveSet uint32

// Has reports whether the set has the objective with that index.
func (s ObjectiveSet) Has(i int) bool { return s>>i&1 != 0 }

// IsGood reports whether a request meets the objective.
func (o *Objective) IsGood(status int, took time.Duration) bool {
	return !IsServerError(status) && (o.Latency == 0 || took <= o.Latency || !IsTimed(status))
}

func (c *compiler) objectives(specs []officerv1.Objective) (all []Objective, _ error) {
	for i, spec := range specs {
		o, err := parseObjective(spec)
		if err == nil && slices.ContainsFunc(all, func(other Objective) bool { return other.Name == o.Name }) {
			err = fmt.Errorf("name: another objective is called %s", o.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("spec.objectives[%d].%w", i, err)
		}
		if spec.PathRegex != "" {
			field := func(int) string { return fmt.Sprintf("spec.objectives[%d].pathRegex", i) }
			o.paths, err = c.anyOf([]officerv1.Regex{spec.PathRegex}, field)
			if err != nil {
				return nil, err
			}
		}
		all = append(all, o)
	}
	return all, nil
}

// parseObjective reads all but the expression. An error starts with the name of the invalid field.
func parseObjective(spec officerv1.Objective) (o Objective, err error) {
	if problems := validation.IsDNS1123Label(spec.Name); len(problems) > 0 {
		return o, fmt.Errorf("name: %q is not a name of lower-case letters, digits and dashes", spec.Name)
	}
	o.Name = spec.Name
	if spec.Latency != "" {
		o.Latency, err = time.ParseDuration(spec.Latency)
		if err != nil || o.Latency <= 0 {
			return o, fmt.Errorf("latency: %q is not a duration above zero, such as 300ms", spec.Latency)
		}
	}
	// The exponent divides by 100 before the number is rounded, so that 99.9 gives exactly 0.999.
	o.Target, err = strconv.ParseFloat(spec.Target+"e-2", 64)
	if err != nil || o.Target <= 0 || o.Target >= 1 || strings.Trim(spec.Target, "0123456789.") != "" {
		return o, fmt.Errorf(`target: %q is not a percentage above 0 and below 100, such as "99.5"`, spec.Target)
	}
	return o, nil
}

// matchObjectives returns the objectives that cover a path. It returns false if the budget does not suffice.
func (r *Rules) matchObjectives(path []byte, budget *Budget) (set ObjectiveSet, ok bool) {
	for i := range r.Objectives {
		paths := &r.Objectives[i].paths
		switch result := paths.match(path, budget); {
		case result == overBudget:
			return 0, false
		case result != automaton.None || paths.isEmpty():
			set |= 1 << i
		}
	}
	return set, true
}
