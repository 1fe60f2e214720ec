package routerconfig

import (
	"bytes"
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

// countValues returns the number of JSON values in a spec, or an error if the spec passes maxValues or maxDepth. It
// must run before anything decodes the free-form fields.
func countValues(spec *routerv1.SemanticRouterSpec) (int, error) {
	encoded, err := json.Marshal(struct {
		Config    routerv1.Config      `json:"config"`
		Tools     []routerv1.ToolEntry `json:"toolsDb"`
		Endpoints []routerv1.Endpoint  `json:"vllmEndpoints"`
	}{Config: spec.Config, Tools: spec.ToolsDB, Endpoints: spec.VLLMEndpoints})
	if err != nil {
		return 0, fmt.Errorf("spec.config: %w", err)
	}
	counter := valueCounter{decoder: json.NewDecoder(bytes.NewReader(encoded))}
	counter.decoder.UseNumber()
	err = counter.count("spec", 0)
	return counter.values, err
}

// valueCounter counts the values in a stream of JSON, and stops at the first value that is past a limit.
type valueCounter struct {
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
		return fmt.Errorf("%s: spec.config, spec.toolsDb and spec.vllmEndpoints pass their limit of %d values here; "+
			"spread the rules and models over several routers", field, maxValues)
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
