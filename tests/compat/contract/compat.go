// Package contract holds Kingpost to what it has released. It describes CRDs, commands, metrics, selectors and Go names
// as lines of text, and compares those with a baseline. Only tests use it.
package contract

import (
	"fmt"
	"maps"
	"slices"
)

// Surface holds what users may rely on in one area: for each name, what is promised of it.
type Surface map[string]string

// Area says which differences between two surfaces break a user. A name that is gone always does.
type Area struct {
	// Name is that of the baseline's file, less ".txt".
	Name string
	// changed says what is wrong with a new value, if anything. Without it, any change is a break.
	changed func(was, is string) []string
	// added says what is wrong with a new name, if anything.
	added func(name, is string, baseline Surface) string
}

// Compare returns the differences that break a user, and those that do not.
func (a Area) Compare(baseline, now Surface) (breaks, additions []string) {
	for _, name := range slices.Sorted(maps.Keys(baseline)) {
		was := baseline[name]
		switch is, exists := now[name]; {
		case !exists:
			breaks = append(breaks, name+": is gone")
		case is == was:
		case a.changed == nil:
			breaks = append(breaks, fmt.Sprintf("%s: was %s, and is %s", name, was, is))
		default:
			faults := a.changed(was, is)
			for _, fault := range faults {
				breaks = append(breaks, name+": "+fault)
			}
			if len(faults) == 0 {
				additions = append(additions, name+": allows more")
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := baseline[name]; known {
			continue
		}
		var fault string
		if a.added != nil {
			fault = a.added(name, now[name], baseline)
		}
		if fault != "" {
			breaks = append(breaks, name+": "+fault)
		} else {
			additions = append(additions, name+": is new")
		}
	}
	return breaks, additions
}
