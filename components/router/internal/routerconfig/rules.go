package routerconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// parsedRouting has the parts of the routing in which one thing refers to another by name.
type parsedRouting struct {
	// Signals holds the declared signals, by their section of routing.signals.
	Signals     map[string][]signal `json:"signals"`
	Decisions   []decision          `json:"decisions"`
	Projections struct {
		Scores []struct {
			Name   string `json:"name"`
			Inputs []rule `json:"inputs"`
		} `json:"scores"`
		Mappings []struct {
			Source  string   `json:"source"`
			Outputs []signal `json:"outputs"`
		} `json:"mappings"`
	} `json:"projections"`
}

// rule is either a condition, whose Type and Name refer to a signal, or an Operator that combines other rules.
type rule struct {
	Type       string `json:"type,omitempty"`
	Name       string `json:"name,omitempty"`
	Operator   string `json:"operator,omitempty"`
	Conditions []rule `json:"conditions,omitempty"`
}

// signalSections maps the type of a condition to the section of routing.signals that declares signals of that type.
var signalSections = map[string]string{
	"authz":         "role_bindings",
	"complexity":    "complexity",
	"context":       "context",
	"conversation":  "conversation",
	"domain":        "domains",
	"embedding":     "embeddings",
	"event":         "events",
	"fact_check":    "fact_check",
	"jailbreak":     "jailbreak",
	"kb":            "kb",
	"keyword":       "keywords",
	"language":      "language",
	"modality":      "modality",
	"pii":           "pii",
	"preference":    "preferences",
	"projection":    "projections",
	"reask":         "reasks",
	"structure":     "structure",
	"user_feedback": "user_feedbacks",
}

// routingChecker checks the names in a routing. The router's loader checks few of them, and a rule with a wrong name
// would silently never match.
type routingChecker struct {
	parsedRouting
	// decisionsField and complexityField are the paths in the spec from which the decisions and the complexity signals
	// came, since each has a typed form and a free form.
	decisionsField, complexityField string
	// cards holds the model cards, by model name.
	cards map[string]modelCard
	// customDomains means that the spec brings its own domain classifier, whose labels are not known here.
	customDomains bool
	severalPods   bool

	// uses, decisionNames and undeclaredDomains are filled in while the routing is checked.
	uses          usage
	decisionNames sets.Set[string]
	// undeclaredDomains holds the domains that conditions name, if the routing declares no domain.
	undeclaredDomains sets.Set[string]
	// signalNamesByType caches the results of signalNames.
	signalNamesByType map[string]sets.Set[string]
}

// check returns the features that the routing uses, or the first error in the routing.
func (c *routingChecker) check() (usage, error) {
	c.uses = usage{
		declaredSignals: sets.New[string](),
		signals:         sets.New[string](),
		plugins:         sets.New[string](),
		algorithms:      sets.New[string](),
		hasDecisions:    len(c.Decisions) > 0,
	}
	c.undeclaredDomains = sets.New[string]()
	err := cmp.Or(c.checkSignals(), c.checkProjections(), c.checkDecisions())
	return c.uses, err
}

func (c *routingChecker) checkProjections() error {
	const field = specConfig + "routing.projections"
	var scores []string
	for i, score := range c.Projections.Scores {
		scores = append(scores, score.Name)
		for j, input := range score.Inputs {
			c.uses.signals.Insert(signalSections[input.Type])
			// Unlike a condition, a score can also take another score, a metric, or a complexity rule with no level.
			if slices.Contains([]string{"projection", "kb_metric", "complexity"}, input.Type) {
				continue
			}
			if err := c.checkCondition(fmt.Sprintf("%s.scores[%d].inputs[%d]", field, i, j), input); err != nil {
				return err
			}
		}
	}
	for i, mapping := range c.Projections.Mappings {
		if !slices.Contains(scores, mapping.Source) {
			return fmt.Errorf("%s.mappings[%d].source: %w", field, i, unknownName("score", mapping.Source, scores))
		}
	}
	return nil
}

// checkRule checks a rule and all rules inside it.
func (c *routingChecker) checkRule(field string, r rule) error {
	isCondition := r.Type != "" || r.Name != ""
	switch {
	case isCondition && (r.Operator != "" || len(r.Conditions) > 0):
		return fmt.Errorf("%s: must have either a type and a name, or an operator and conditions", field)
	case isCondition:
		c.uses.signals.Insert(signalSections[r.Type])
		return c.checkCondition(field, r)
	case strings.EqualFold(r.Operator, "NOT") && len(r.Conditions) != 1:
		return fmt.Errorf("%s.conditions: NOT takes exactly one condition", field)
	case len(r.Conditions) == 0 && !strings.EqualFold(r.Operator, "AND"):
		return fmt.Errorf("%s: has no condition, so it never matches; {operator: AND} alone matches every prompt", field)
	}
	for i, inner := range r.Conditions {
		if err := c.checkRule(fmt.Sprintf("%s.conditions[%d]", field, i), inner); err != nil {
			return err
		}
	}
	return nil
}

// checkCondition checks that a condition names a signal that exists.
func (c *routingChecker) checkCondition(field string, condition rule) error {
	if signalSections[condition.Type] == "" {
		types := slices.Collect(maps.Keys(signalSections))
		return fmt.Errorf("%s.type: %w", field, unknownName("type", condition.Type, types))
	}
	if condition.Type == "modality" {
		return fmt.Errorf("%s.type: the router's modality detector is off, and no field switches it on", field)
	}
	known := c.signalNames(condition.Type)
	// If the routing declares no domains, the router itself declares the domains that conditions name.
	if condition.Type == "domain" && len(known) == 0 {
		c.undeclaredDomains.Insert(condition.Name)
		if c.customDomains {
			return nil
		}
		known = sets.New(builtInDomains...)
	}
	if !known.Has(condition.Name) {
		return fmt.Errorf("%s.name: %w", field, unknownName(condition.Type+" signal", condition.Name, known.UnsortedList()))
	}
	return nil
}

// signalNames returns the names that a condition of the given type can refer to.
func (c *routingChecker) signalNames(conditionType string) sets.Set[string] {
	if names := c.signalNamesByType[conditionType]; names != nil {
		return names
	}
	names := sets.New[string]()
	for _, s := range c.Signals[signalSections[conditionType]] {
		if conditionType == "complexity" {
			names.Insert(s.Name+":easy", s.Name+":medium", s.Name+":hard")
		} else {
			names.Insert(cmp.Or(s.Role, s.Name)) // An authz condition names a role, and not its binding.
		}
	}
	if conditionType == "projection" {
		for _, mapping := range c.Projections.Mappings {
			for _, output := range mapping.Outputs {
				names.Insert(output.Name)
			}
		}
	}
	c.signalNamesByType = withEntry(c.signalNamesByType, conditionType, names)
	return names
}
