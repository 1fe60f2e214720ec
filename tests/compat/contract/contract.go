// Package contract checks that Kingpost keeps what it has released. It describes CRDs, commands, metrics and selectors
// as lines of text, and compares those lines with the files in tests/compat/baseline. Only tests use it.
package contract

import (
	"fmt"
	"maps"
	"slices"
)

// Surface holds what users may rely on in one area. It maps a name, such as a flag, to what is promised about it, such
// as its type and default.
type Surface map[string]string

// Area is one part of the contract, such as the CRDs. It decides which differences between two surfaces are breaking
// changes. The removal of a name always is one.
type Area struct {
	// Name is the name of the area's baseline file, without ".txt".
	Name string
	// checkChanged returns the ways in which a changed value breaks users. If it is nil, any change is a break.
	checkChanged func(before, after string) []string
	// checkAdded returns how a new name breaks users, or "". If it is nil, no new name is a break.
	checkAdded func(name, value string, baseline Surface) string
}

// Compare returns the differences that break users, and the harmless additions.
func (a Area) Compare(baseline, now Surface) (breaks, additions []string) {
	for _, name := range slices.Sorted(maps.Keys(baseline)) {
		after, exists := now[name]
		if !exists {
			breaks = append(breaks, name+": is gone")
			continue
		}
		if after == baseline[name] {
			continue
		}
		problems := a.problemsOfChange(baseline[name], after)
		for _, problem := range problems {
			breaks = append(breaks, name+": "+problem)
		}
		if len(problems) == 0 {
			additions = append(additions, name+": allows more")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := baseline[name]; known {
			continue
		}
		if problem := a.problemOfAddition(name, now[name], baseline); problem != "" {
			breaks = append(breaks, name+": "+problem)
		} else {
			additions = append(additions, name+": is new")
		}
	}
	return breaks, additions
}

func (a Area) problemsOfChange(before, after string) []string {
	if a.checkChanged == nil {
		return []string{fmt.Sprintf("was %s, and is %s", before, after)}
	}
	return a.checkChanged(before, after)
}

func (a Area) problemOfAddition(name, value string, baseline Surface) string {
	if a.checkAdded == nil {
		return ""
	}
	return a.checkAdded(name, value, baseline)
}
