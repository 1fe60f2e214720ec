package routerconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// headerValue matches the names that can be sent in an HTTP header.
var headerValue = regexp.MustCompile(`^[!-~]([ -~]*[!-~])?$`)

const notAHeaderValue = "is sent in an HTTP header, so it must be printable ASCII with no space at either end"

// fileDecision is a decision of a route as the router's file has it.
type fileDecision struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Priority    int32          `json:"priority"`
	Rules       rule           `json:"rules"`
	ModelRefs   []fileModelRef `json:"modelRefs"`
	Plugins     []plugin       `json:"plugins,omitempty"`
}

type fileModelRef struct {
	Model                string `json:"model"`
	LoRAName             string `json:"lora_name,omitempty"`
	UseReasoning         bool   `json:"use_reasoning"`
	ReasoningDescription string `json:"reasoning_description,omitempty"`
	ReasoningEffort      string `json:"reasoning_effort,omitempty"`
}

// routeTranslator translates one IntelligentRoute. Its errors and notes start with the path of a field of the route.
type routeTranslator struct {
	route *routerv1.IntelligentRoute
	// customDomains means that the labels of the router's domain classifier are not known here.
	customDomains bool

	// signals holds the declared signals, and signalIndex their places in that list.
	signals     []routeSignal
	signalIndex map[routerv1.RouteCondition]int
	// named holds the signals that some decision names. After translate, signals has only those.
	named sets.Set[routerv1.RouteCondition]
	// decisions has an entry for each of the route's decisions.
	decisions []fileDecision
	idle      []string
}

// CheckRoute returns the first error that a route has in any router. The error starts with the path of the field.
func CheckRoute(route *routerv1.IntelligentRoute) error {
	values, err := countRouteValues(route)
	if err != nil {
		return err
	}
	if values > largeSpecValues {
		largeSpecLock.Lock()
		defer largeSpecLock.Unlock()
	}
	return (&routeTranslator{route: route, customDomains: true}).translate()
}

func (r *routeTranslator) translate() error {
	if len(r.route.Spec.Decisions) == 0 {
		return errors.New("spec.decisions: must be given")
	}
	r.signalIndex = map[routerv1.RouteCondition]int{}
	r.named = sets.New[routerv1.RouteCondition]()
	if err := r.translateSignals(); err != nil {
		return err
	}
	for i, spec := range r.route.Spec.Decisions {
		if err := r.addDecision(decisionField(i), spec); err != nil {
			return err
		}
	}
	// A signal that no decision names stays out of the file, since it could make the router download a model.
	r.signals = slices.DeleteFunc(r.signals, func(s routeSignal) bool {
		if !r.named.Has(s.declared) {
			r.noteIdle(s.field, "no decision names it")
		}
		return !r.named.Has(s.declared)
	})
	return nil
}

func decisionField(i int) string { return fmt.Sprintf("spec.decisions[%d]", i) }

// qualified returns the name that one of the route's signals or decisions has in the router's file.
func (r *routeTranslator) qualified(name string) string { return r.route.Name + "/" + name }

func (r *routeTranslator) noteIdle(field, cause string) { r.idle = append(r.idle, field+": "+cause) }

func (r *routeTranslator) addDecision(field string, spec routerv1.RouteDecision) error {
	d := fileDecision{Name: r.qualified(spec.Name), Description: spec.Description, Priority: spec.Priority}
	switch {
	case !headerValue.MatchString(spec.Name):
		return fmt.Errorf("%s.name: %s", field, notAHeaderValue)
	case slices.ContainsFunc(r.decisions, func(other fileDecision) bool { return other.Name == d.Name }):
		return fmt.Errorf("%s.name: %q is taken", field, spec.Name)
	}
	for _, ref := range spec.ModelRefs {
		d.ModelRefs = append(d.ModelRefs, fileModelRef(ref))
	}
	var err error
	d.Rules, err = r.rules(field+".signals", spec.Signals)
	if err != nil {
		return err
	}
	d.Plugins, err = r.plugins(field+".plugins", spec.Plugins)
	if err != nil {
		return err
	}
	r.decisions = append(r.decisions, d)
	return nil
}

func (r *routeTranslator) rules(field string, spec routerv1.RouteRules) (rule, error) {
	var conditions []rule
	for i, condition := range spec.Conditions {
		index, exists := r.signalIndex[condition]
		if !exists {
			err := unknownName(condition.Type+" signal", condition.Name, r.signalNames(condition.Type))
			return rule{}, fmt.Errorf("%s.conditions[%d].name: %w", field, i, err)
		}
		r.named.Insert(condition)
		conditions = append(conditions, r.signals[index].rule())
	}
	if spec.Operator == "NOT" { // The router's own NOT takes exactly one condition.
		conditions = []rule{{Operator: "OR", Conditions: conditions}}
	}
	return rule{Operator: spec.Operator, Conditions: conditions}, nil
}

func (r *routeTranslator) signalNames(signalType string) []string {
	var names []string
	for declared := range r.signalIndex {
		if declared.Type == signalType {
			names = append(names, declared.Name)
		}
	}
	return names
}

// idlePlugins says why some plugins do nothing in any router. They stay out of the file.
var idlePlugins = map[string]string{
	"image_gen":     "it needs the router's modality detector, and no field switches that on",
	"memory":        "it needs a store, and no field configures one",
	"router_replay": "it needs a store, and no field configures one",
}

func (r *routeTranslator) plugins(field string, specs []routerv1.RoutePlugin) ([]plugin, error) {
	var plugins []plugin
	for i, spec := range specs {
		pluginField := fmt.Sprintf("%s[%d]", field, i)
		p, err := parsePlugin(pluginField, spec)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(plugins, func(other plugin) bool { return other.Type == p.Type }) {
			return nil, fmt.Errorf("%s.type: the decision has the plugin %s already", pluginField, p.Type)
		}
		if cause := idlePlugins[p.Type]; cause != "" {
			r.noteIdle(pluginField, cause)
		}
		if slices.Contains(offByDefault, p.Type) && p.Configuration["enabled"] == nil {
			r.noteIdle(pluginField, "it is off unless configuration.enabled is true")
		}
		plugins = append(plugins, p)
	}
	translated, idle := forRelease(field, plugins)
	r.idle = append(r.idle, idle...)
	return slices.DeleteFunc(translated, func(p plugin) bool { return idlePlugins[p.Type] != "" }), nil
}

func parsePlugin(field string, spec routerv1.RoutePlugin) (plugin, error) {
	p := plugin{Type: spec.Type}
	if slices.Contains(cachePluginAliases, p.Type) {
		p.Type = cachePlugin
	}
	if spec.Configuration != nil && json.Unmarshal(spec.Configuration.Raw, &p.Configuration) != nil {
		return p, fmt.Errorf("%s.configuration: must be an object", field)
	}
	if p.Configuration == nil {
		p.Configuration = map[string]json.RawMessage{}
	}
	return p, p.check(field + ".configuration")
}
