package routerconfig

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp/syntax"
	"sync"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// Limits on the part of a spec that goes into the files. A ConfigMap has no room for more values, unless most are a few
// bytes long, and a translation takes memory for each.
const (
	mostValues = 60_000
	// deepest allows for rules that are nested 29 times, each an object with a list.
	deepest        = 64
	longestPattern = 8192
)

// A translation takes some 3 KiB for each value while it runs. Those with more than fewValues take turns, so that the
// workers of a controller cannot together pass its memory limit, and no ordinary router waits for them.
const fewValues = 5000

var largeTranslation sync.Mutex

// countValues checks the limits, before anything decodes the free-form fields.
func (t *translation) countValues() (int, error) {
	encoded, err := json.Marshal(struct {
		Config    routerv1.Config      `json:"config"`
		Tools     []routerv1.ToolEntry `json:"toolsDb"`
		Endpoints []routerv1.Endpoint  `json:"vllmEndpoints"`
	}{t.config, t.Spec.ToolsDB, t.Spec.VLLMEndpoints})
	if err != nil {
		return 0, fmt.Errorf("spec.config: %w", err)
	}
	w := walk{decoder: json.NewDecoder(bytes.NewReader(encoded))}
	w.decoder.UseNumber()
	err = w.value("spec", 0)
	return w.values, err
}

// walk counts the values in some JSON, and stops at the first that is past a limit.
type walk struct {
	decoder *json.Decoder
	values  int
}

// namedDepth is how far a message follows the path to a value.
const namedDepth = 5

func (w *walk) value(field string, depth int) error {
	token, err := w.decoder.Token()
	switch w.values++; {
	case err != nil:
		return fmt.Errorf("%s: %w", field, err)
	case w.values > mostValues:
		return fmt.Errorf("%s: spec.config, spec.toolsDb and spec.vllmEndpoints pass their limit of %d values here; "+
			"spread the rules and models over several routers", field, mostValues)
	case depth > deepest:
		return fmt.Errorf("%s: is nested more than %d levels deep, which is the limit", field, deepest)
	case token != json.Delim('{') && token != json.Delim('['):
		return nil
	}
	for i := 0; w.decoder.More(); i++ {
		inner, step := field, fmt.Sprintf("[%d]", i)
		if token == json.Delim('{') {
			key, _ := w.decoder.Token() // The value after it gives any error.
			step = fmt.Sprintf(".%.64s", key)
		}
		if depth < namedDepth {
			inner += step
		}
		if err := w.value(inner, depth+1); err != nil {
			return err
		}
	}
	_, err = w.decoder.Token()
	return err
}

// checkPattern parses an expression without compiling it, which can take a thousand times its length.
func checkPattern(pattern string) error {
	if len(pattern) > longestPattern {
		return fmt.Errorf("has %d bytes, and the limit for an expression is %d", len(pattern), longestPattern)
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err
}
