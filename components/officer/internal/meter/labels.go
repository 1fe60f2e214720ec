package meter

import (
	"iter"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/exposition"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/pkg/printable"
)

// labelled yields items with the labels of their series, in alphabetical order. The labels are valid only until the
// next item.
type labelled[T any] func(yield func([]exposition.Label, T) bool)

// series yields a series for each item, whose values fill sets.
func (items labelled[T]) series(fill func(T, *exposition.Series)) iter.Seq[*exposition.Series] {
	return func(yield func(*exposition.Series) bool) {
		var s exposition.Series
		for labels, item := range items {
			s.Labels = labels
			fill(item, &s)
			if !yield(&s) {
				return
			}
		}
	}
}

// These are the places of the labels in a targetLabels.
const (
	appLabel = iota
	ingressLabel
	namespaceLabel
	objectiveLabel
	methodLabel
	pathLabel
	codeLabel
	kindLabel
)

// targetLabels returns every label that a target's series can have. Only those that identify the target have values.
func (p *page) targetLabels(t *targetCopy) []exposition.Label {
	labels := []exposition.Label{
		appLabel:       {Name: "app", Value: printable.Text(t.app)},
		ingressLabel:   {Name: "ingress", Value: printable.Text(t.ref.Name)},
		namespaceLabel: {Name: "namespace", Value: printable.Text(t.ref.Namespace)},
		objectiveLabel: {Name: "objective"},
		methodLabel:    {Name: "request_method"},
		pathLabel:      {Name: "request_path"},
		codeLabel:      {Name: "response_code"},
		kindLabel:      {Name: "target_kind", Value: t.ref.Kind},
	}
	if p.isTenants() {
		labels[namespaceLabel].Value = "" // Prometheus adds it, and would rename ours.
	}
	return labels
}

func (p *page) eachTarget(yield func([]exposition.Label, *targetCopy) bool) {
	for i := range p.targets {
		if t := &p.targets[i]; !yield(p.targetLabels(t), t) {
			return
		}
	}
}

func (p *page) eachPath(yield func([]exposition.Label, *pathCopy) bool) {
	for i := range p.targets {
		t := &p.targets[i]
		labels := p.targetLabels(t)
		labels[appLabel].Value = ""
		// A path's series identify their target only by namespace and name. If targets of different kinds share both,
		// all but the Ingress also get the target_kind label. Such targets are next to each other.
		isNamesake := func(other targetCopy) bool {
			return other.ref != t.ref && other.ref.Namespace == t.ref.Namespace && other.ref.Name == t.ref.Name
		}
		neighbours := p.targets[max(i-1, 0):min(i+2, len(p.targets))]
		if t.ref.Kind == attribution.Ingress || !slices.ContainsFunc(neighbours, isNamesake) {
			labels[kindLabel].Value = ""
		}
		for j := range t.paths {
			labels[pathLabel].Value = t.paths[j].label
			if !yield(labels, &t.paths[j]) {
				return
			}
		}
	}
}

func (p *page) targetKinds(yield func([]exposition.Label, *histogram) bool) {
	for labels, t := range p.eachTarget {
		if !t.eachKind(labels, yield) {
			return
		}
	}
}

func (p *page) pathKinds(yield func([]exposition.Label, *histogram) bool) {
	for labels, path := range p.eachPath {
		if !path.eachKind(labels, yield) {
			return
		}
	}
}

// eachKind yields the histogram of each method and status. It reports whether yield wants more.
func (s *seriesCopy) eachKind(labels []exposition.Label, yield func([]exposition.Label, *histogram) bool) bool {
	for i := range s.histograms {
		kind := s.histograms[i].kind
		labels[methodLabel].Value = kind.method()
		labels[codeLabel].Value = kind.code()
		if !yield(labels, &s.histograms[i]) {
			return false
		}
	}
	return true
}

type objectiveCopy struct {
	*paths.Objective
	objectiveCounts
}

func (p *page) eachObjective(yield func([]exposition.Label, objectiveCopy) bool) {
	for labels, t := range p.eachTarget {
		labels[appLabel].Value = ""
		for i, counts := range t.objectives {
			o := objectiveCopy{Objective: &t.rules.Objectives[i], objectiveCounts: counts}
			labels[objectiveLabel].Value = o.Name
			if !yield(labels, o) {
				return
			}
		}
	}
}
