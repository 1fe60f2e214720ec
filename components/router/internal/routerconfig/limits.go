package routerconfig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp/syntax"
	"sync"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// These limits apply to the part of a spec that goes into the router's files.
const (
	// maxValues limits the number of JSON values. A ConfigMap has no room for more, unless most values are only a few
	// bytes long, and a translation takes memory for each value.
	maxValues = 60_000
	// maxDepth allows a decision's rules to be nested 29 times, since each level is an object with a list.
	maxDepth = 64
	// maxPatternBytes limits the length of a regular expression.
	maxPatternBytes = 8192
)

// largeSpecValues is the number of values above which a spec counts as large.
const largeSpecValues = 5000

// largeSpecLock lets only one large spec be translated at a time. A translation takes about 3 KiB for each value while
// it runs, so several workers with large specs could pass the controller's memory limit. Other specs do not wait.
var largeSpecLock sync.Mutex

// countInputValues returns the number of JSON values in a spec, its pool and its routes together. It returns an error
// if one of them is missing, or if they pass a limit.
func countInputValues(in Input) (int, error) {
	total, err := countValues(in.Spec)
	if err := cmp.Or(err, checkSourcesExist(in)); err != nil {
		return 0, err
	}
	if pool := in.Sources.Pool; pool != nil {
		values, err := countValuesOf("the models", pool.Spec)
		if err != nil {
			return 0, SourceErrors{poolSource(in.Spec.PoolRef): err}
		}
		total += values
	}
	var largest routerv1.ObjectName
	var mostValues int
	for _, name := range in.Spec.RouteRefs {
		values, err := countRouteValues(in.Sources.Routes[string(name)])
		if err != nil {
			return 0, SourceErrors{routeSource(string(name)): err}
		}
		if values > mostValues {
			largest, mostValues = name, values
		}
		total += values
	}
	switch {
	case total <= maxValues:
		return total, nil
	case largest == "":
		return 0, fmt.Errorf("spec.poolRef: the spec and its pool pass their limit of %d values together", maxValues)
	}
	return 0, fmt.Errorf("spec.routeRefs: the spec, its pool and its routes pass their limit of %d values together, "+
		"and the largest route, %s, has %d; spread the routes over several routers", maxValues, largest, mostValues)
}

// The values that each keyword of a signal with the operator AND takes in the router's file.
const (
	valuesPerPart      = 8
	valuesPerCondition = 3
)

// countRouteValues is countValues for a route. It includes the values that the translation of keywords adds.
func countRouteValues(route *routerv1.IntelligentRoute) (int, error) {
	values, err := countValuesOf("the signals and decisions", route.Spec)
	if err != nil {
		return 0, err
	}
	parts := map[routerv1.RouteCondition]int{}
	for _, s := range route.Spec.Signals.Keywords {
		if s.Operator == "AND" {
			parts[routerv1.RouteCondition{Type: "keyword", Name: s.Name}] = len(s.Keywords)
			values += valuesPerPart * len(s.Keywords)
		}
	}
	for _, d := range route.Spec.Decisions {
		for _, condition := range d.Signals.Conditions {
			values += valuesPerCondition * parts[condition]
		}
	}
	if values > maxValues {
		return 0, fmt.Errorf("spec.signals.keywords: the keywords under the operator AND bring the route to %d values, "+
			"and the limit is %d", values, maxValues)
	}
	return values, nil
}

// countValues returns the number of JSON values in a spec, or an error if the spec passes maxValues or maxDepth. It
// must run before anything decodes the free-form fields.
func countValues(spec *routerv1.SemanticRouterSpec) (int, error) {
	return countValuesOf("spec.config, spec.toolsDb and spec.vllmEndpoints", struct {
		Config    routerv1.Config      `json:"config"`
		Tools     []routerv1.ToolEntry `json:"toolsDb"`
		Endpoints []routerv1.Endpoint  `json:"vllmEndpoints"`
	}{Config: spec.Config, Tools: spec.ToolsDB, Endpoints: spec.VLLMEndpoints})
}

// countValuesOf counts the values in some fields of a spec. subject names those fields in an error.
func countValuesOf[T any](subject string, fields T) (int, error) {
	encoded, err := json.Marshal(fields)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", subject, err)
	}
	counter := valueCounter{subject: subject, decoder: json.NewDecoder(bytes.NewReader(encoded))}
	counter.decoder.UseNumber()
	err = counter.count("spec", 0)
	return counter.values, err
}

// valueCounter counts the values in a stream of JSON, and stops at the first value that is past a limit.
type valueCounter struct {
	subject string
	decoder *json.Decoder
	values  int
}

// reportedDepth is how many steps of the path to a value an error message shows.
const reportedDepth = 5

// count reads the next value, with all the values inside it.
func (c *valueCounter) count(field string, depth int) error {
	token, err := c.decoder.Token()
	c.values++
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", field, err)
	case c.values > maxValues:
		return fmt.Errorf("%s: %s pass their limit of %d values here; "+
			"spread the rules and models over several routers", field, c.subject, maxValues)
	case depth > maxDepth:
		return fmt.Errorf("%s: is nested more than %d levels deep, which is the limit", field, maxDepth)
	case token != json.Delim('{') && token != json.Delim('['):
		return nil
	}
	for i := 0; c.decoder.More(); i++ {
		step := fmt.Sprintf("[%d]", i)
		if token == json.Delim('{') {
			key, _ := c.decoder.Token() // If this fails, so does reading the key's value.
			step = fmt.Sprintf(".%.64s", key)
		}
		inner := field
		if depth < reportedDepth {
			inner += step
		}
		if err := c.count(inner, depth+1); err != nil {
			return err
		}
	}
	_, err = c.decoder.Token() // The closing bracket.
	return err
}

// checkPattern checks a regular expression. It only parses the expression, because a compiled expression can take a
// thousand times its length in memory.
func checkPattern(pattern string) error {
	if len(pattern) > maxPatternBytes {
		return fmt.Errorf("has %d bytes, and the limit for an expression is %d", len(pattern), maxPatternBytes)
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err
}
