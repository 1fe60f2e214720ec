package routerconfig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// fileSignal is a signal of a route as the router's file has it. Each type of signal uses some of the fields.
type fileSignal struct {
	Name        string           `json:"name"`
	Description string           `json:"description,omitempty"`
	Threshold   *float64         `json:"threshold,omitempty"`
	Candidates  []string         `json:"candidates,omitempty"`
	Aggregation string           `json:"aggregation_method,omitempty"`
	Categories  []string         `json:"mmlu_categories,omitempty"`
	MinTokens   string           `json:"min_tokens,omitempty"`
	MaxTokens   string           `json:"max_tokens,omitempty"`
	Feature     feature          `json:"feature,omitzero"`
	Predicate   *routerv1.Bounds `json:"predicate,omitempty"`
	EventTypes  []string         `json:"event_types,omitempty"`
	Severities  []string         `json:"severities,omitempty"`
	ActionCodes []string         `json:"action_codes,omitempty"`
	Temporal    bool             `json:"temporal,omitempty"`
}

// routeSignal is one signal that a route declares, with its translation.
type routeSignal struct {
	// field is the signal's path in the route, and declared is the condition by which the route's decisions name it.
	field    string
	declared routerv1.RouteCondition
	// fileType is the type of the parts in the router's file. A prompt has the signal if it has all of the parts.
	fileType string
	parts    []fileSignal
}

// rule returns the rule of the router's file that is true for the prompts that have the signal.
func (s routeSignal) rule() rule {
	all := rule{Operator: "AND"}
	for _, part := range s.parts {
		all.Conditions = append(all.Conditions, rule{Type: s.fileType, Name: part.Name})
	}
	if len(all.Conditions) == 1 {
		return all.Conditions[0]
	}
	return all
}

// translateSignals checks and translates all of the route's signals.
func (r *routeTranslator) translateSignals() error {
	signals := r.route.Spec.Signals
	return cmp.Or(
		translateEach(r, "keywords", signals.Keywords, r.keywordSignal),
		translateEach(r, "embeddings", signals.Embeddings, r.embeddingSignal),
		translateEach(r, "domains", signals.Domains, r.domainSignal),
		translateEach(r, "contextRules", signals.ContextRules, r.contextSignal),
		translateEach(r, "structure", signals.Structure, r.structureSignal),
		translateEach(r, "factCheckRules", signals.FactCheckRules, factCheckSignal),
		translateEach(r, "conversation", signals.Conversation, r.conversationSignal),
		translateEach(r, "events", signals.Events, r.eventSignal),
	)
}

// translateEach adds one list of signals to r.signals. An error of translate starts with a path inside the signal.
func translateEach[T any](r *routeTranslator, key string, list []T, translate func(T) (routeSignal, error)) error {
	for i, item := range list {
		s, err := translate(item)
		s.field = fmt.Sprintf("spec.signals.%s[%d]", key, i)
		if s.declared.Name == "" {
			return fmt.Errorf("%s.name: must be given", s.field)
		}
		if _, exists := r.signalIndex[s.declared]; exists {
			return fmt.Errorf("%s.name: %q is taken", s.field, s.declared.Name)
		}
		// The CRD lists no allowed words for some keys. Those keys have the same names in the route and in the file.
		fileSchema := schemas()["routing"].fields["signals"].fields[signalSections[s.fileType]].item[0]
		for _, part := range s.parts {
			if schemaErr := fileSchema.checkJSON(s.field, toJSON(part)); schemaErr != nil {
				return schemaErr
			}
		}
		if err != nil {
			return fmt.Errorf("%s.%w", s.field, err)
		}
		r.signalIndex[s.declared] = len(r.signals)
		r.signals = append(r.signals, s)
	}
	return nil
}

// asOnePart returns a signal that keeps its type in the router's file.
func asOnePart(signalType, name string, part fileSignal) routeSignal {
	return routeSignal{
		declared: routerv1.RouteCondition{Type: signalType, Name: name},
		fileType: signalType,
		parts:    []fileSignal{part},
	}
}

// keywordSignal translates keywords into structure signals. Of its keyword signals, the router counts only the first
// that matches a prompt, so one route's would hide another's. It counts every structure signal.
func (r *routeTranslator) keywordSignal(spec routerv1.KeywordSignal) (routeSignal, error) {
	s := routeSignal{declared: routerv1.RouteCondition{Type: "keyword", Name: spec.Name}, fileType: "structure"}
	var patterns []string
	for i, keyword := range spec.Keywords {
		if strings.TrimSpace(keyword) == "" {
			return s, fmt.Errorf("keywords[%d]: is blank", i)
		}
		patterns = append(patterns, keywordPattern(keyword))
	}
	// A route's name has neither ":" nor "#", so these names differ from each other and from those of other signals.
	addPart := func(name, pattern string) {
		source := featureSource{Type: "regex", Pattern: pattern, CaseSensitive: spec.CaseSensitive}
		s.parts = append(s.parts, fileSignal{Name: name, Feature: feature{Type: "exists", Source: source}})
	}
	if spec.Operator == "OR" {
		addPart(r.route.Name+":"+spec.Name, strings.Join(patterns, "|"))
		return s, nil
	}
	for i, pattern := range patterns {
		addPart(fmt.Sprintf("%s#%d:%s", r.route.Name, i, spec.Name), pattern)
	}
	return s, nil
}

func (r *routeTranslator) embeddingSignal(spec routerv1.EmbeddingSignal) (routeSignal, error) {
	s := asOnePart("embedding", spec.Name, fileSignal{
		Name:        r.qualified(spec.Name),
		Threshold:   &spec.Threshold,
		Candidates:  spec.Candidates,
		Aggregation: cmp.Or(spec.AggregationMethod, "max"),
	})
	if cmp.Or(spec.QueryModality, "text") != "text" {
		return s, fmt.Errorf("queryModality: the router sees only the text of a prompt, and never its %s", spec.QueryModality)
	}
	return s, nil
}

// domainSignal keeps the signal's name, because that is a label of the router's classifier.
func (r *routeTranslator) domainSignal(spec routerv1.DomainSignal) (routeSignal, error) {
	s := asOnePart("domain", spec.Name, domain(spec.Name, spec.Description))
	if !r.customDomains && !slices.Contains(builtInDomains, spec.Name) {
		return s, fmt.Errorf("name: %w", unknownName("domain", spec.Name, builtInDomains))
	}
	return s, nil
}

func domain(label, description string) fileSignal {
	s := fileSignal{Name: label, Description: description}
	if slices.Contains(builtInDomains, label) {
		s.Categories = []string{label}
	}
	return s
}

// factCheckSignal keeps the signal's name, because that is a label of the router's classifier.
func factCheckSignal(spec routerv1.FactCheckSignal) (routeSignal, error) {
	return asOnePart("fact_check", spec.Name, fileSignal{Name: spec.Name, Description: spec.Description}), nil
}

func (r *routeTranslator) contextSignal(spec routerv1.ContextSignal) (routeSignal, error) {
	s := asOnePart("context", spec.Name, fileSignal{
		Name:        r.qualified(spec.Name),
		Description: spec.Description,
		MinTokens:   spec.MinTokens,
		MaxTokens:   spec.MaxTokens,
	})
	if tokensIn(spec.MinTokens) > tokensIn(spec.MaxTokens) {
		return s, errors.New("minTokens: is above maxTokens, so the signal never matches")
	}
	return s, nil
}

// tokensIn returns the number that a count such as "4K" stands for.
func tokensIn(count string) float64 {
	text := strings.NewReplacer("K", "e3", "M", "e6").Replace(strings.ToUpper(count))
	tokens, _ := strconv.ParseFloat(text, 64) // The CRD has checked the form.
	return tokens
}

func (r *routeTranslator) structureSignal(spec routerv1.StructureSignal) (routeSignal, error) {
	given := spec.Feature.Source
	source := featureSource{
		Type:          given.Type,
		Pattern:       given.Pattern,
		Keywords:      given.Keywords,
		CaseSensitive: given.CaseSensitive,
		Sequences:     given.Sequences,
	}
	s := asOnePart("structure", spec.Name, fileSignal{
		Name:        r.qualified(spec.Name),
		Description: spec.Description,
		Feature:     feature{Type: spec.Feature.Type, Source: source},
		Predicate:   spec.Predicate,
	})
	tooShort := slices.IndexFunc(source.Sequences, func(sequence []string) bool { return len(sequence) < 2 })
	switch {
	case spec.Feature.Type == "sequence" && source.Type != "sequence":
		return s, errors.New("feature.source.type: must be sequence, as feature.type is")
	case source.Type == "regex" && strings.TrimSpace(source.Pattern) == "":
		return s, errors.New("feature.source.pattern: is blank")
	case tooShort >= 0:
		return s, fmt.Errorf("feature.source.sequences[%d]: needs at least two texts", tooShort)
	}
	return s, cmp.Or(checkFeatureSource(source), checkPredicate(spec.Feature.Type, spec.Predicate))
}

func (r *routeTranslator) conversationSignal(spec routerv1.ConversationSignal) (routeSignal, error) {
	source := featureSource{Type: spec.Feature.Source.Type, Role: spec.Feature.Source.Role}
	s := asOnePart("conversation", spec.Name, fileSignal{
		Name:        r.qualified(spec.Name),
		Description: spec.Description,
		Feature:     feature{Type: spec.Feature.Type, Source: source},
		Predicate:   spec.Predicate,
	})
	if source.Role != "" && source.Type != "message" {
		return s, errors.New("feature.source.role: only the type message has a role")
	}
	return s, checkPredicate(spec.Feature.Type, spec.Predicate)
}

// checkPredicate finds the bounds with which the router would exit.
func checkPredicate(featureType string, bounds *routerv1.Bounds) error {
	switch {
	case bounds == nil:
		return nil
	case featureType == "exists":
		return errors.New("predicate: the feature exists takes none")
	case *bounds == routerv1.Bounds{}:
		return errors.New("predicate: needs gt, gte, lt or lte")
	case bounds.GT != nil && bounds.GTE != nil, bounds.LT != nil && bounds.LTE != nil:
		return errors.New("predicate: takes at most one of gt and gte, and one of lt and lte")
	}
	return nil
}

func (r *routeTranslator) eventSignal(spec routerv1.EventSignal) (routeSignal, error) {
	s := asOnePart("event", spec.Name, fileSignal{
		Name:        r.qualified(spec.Name),
		Description: spec.Description,
		EventTypes:  spec.EventTypes,
		Severities:  spec.Severities,
		ActionCodes: spec.ActionCodes,
		Temporal:    spec.Temporal,
	})
	if len(spec.EventTypes)+len(spec.Severities)+len(spec.ActionCodes) == 0 && !spec.Temporal {
		return s, errors.New("eventTypes: must be given, unless the signal has severities, actionCodes or temporal")
	}
	return s, nil
}
