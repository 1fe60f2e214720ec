package manifest

import (
	"fmt"
	"math"

	"go.yaml.in/yaml/v3"
)

const (
	// maxAliasExpansion is how many bytes a file's aliases may expand to. The API server stores no object over 1.5 MiB.
	maxAliasExpansion = 4 << 20
	// nodeCost is counted for each expanded node on top of its text, so that aliases of empty lists are limited too.
	nodeCost = 16
)

// yamlConverter turns YAML nodes into the Go types of an unstructured object. It expands aliases itself, because the
// libraries limit only the number of nodes, and so would copy a long text any number of times.
type yamlConverter struct {
	strict bool
	// aliasBudget is how much of maxAliasExpansion is left.
	aliasBudget int
	depth       int
}

// convert returns the value of a node. aliased is true if the node was reached through an alias.
func (c *yamlConverter) convert(node *yaml.Node, aliased bool) (any, error) {
	if err := c.countExpansion(node, aliased); err != nil {
		return nil, err
	}
	if node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
		c.depth++
		defer func() { c.depth-- }()
	}
	switch {
	case c.depth > MaxDepth && aliased:
		return nil, fmt.Errorf("with its aliases, it %w", errTooDeep)
	case c.depth > MaxDepth:
		return nil, errTooDeep
	case node.Kind == yaml.AliasNode:
		return c.convert(node.Alias, true)
	case node.Kind == yaml.MappingNode:
		return c.convertMapping(node, aliased)
	case node.Kind == yaml.SequenceNode:
		return c.convertSequence(node, aliased)
	}
	return convertScalar(node)
}

// countExpansion takes an aliased node's size from the budget, and fails when the budget is used up.
func (c *yamlConverter) countExpansion(node *yaml.Node, aliased bool) error {
	if !aliased {
		return nil
	}
	c.aliasBudget -= nodeCost + len(node.Value)
	if c.aliasBudget < 0 {
		return fmt.Errorf("its aliases expand to over %d MiB", maxAliasExpansion>>20)
	}
	return nil
}

func (c *yamlConverter) convertSequence(node *yaml.Node, aliased bool) ([]any, error) {
	items := make([]any, len(node.Content))
	for i, child := range node.Content {
		item, err := c.convert(child, aliased)
		if err != nil {
			return nil, err
		}
		items[i] = item
	}
	return items, nil
}

func (c *yamlConverter) convertMapping(node *yaml.Node, aliased bool) (map[string]any, error) {
	fields := map[string]any{}
	var merged []any // These are the values of the merge key, <<.
	for i := 0; i < len(node.Content); i += 2 {
		key, err := c.resolveKey(node.Content[i], aliased)
		if err != nil {
			return nil, err
		}
		value, err := c.convert(node.Content[i+1], aliased)
		if err != nil {
			return nil, err
		}
		list, isList := value.([]any)
		_, isDuplicate := fields[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, fmt.Errorf("line %d: a key has to be text; is this a template?", key.Line)
		case key.ShortTag() == "!!merge" && isList:
			merged = append(merged, list...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		case isDuplicate && c.strict:
			return nil, fmt.Errorf("line %d: the key %s is given twice; two objects need a line with --- between them",
				key.Line, key.Value)
		default:
			fields[key.Value] = value
		}
	}
	for _, value := range merged {
		mapping, ok := value.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("line %d: << takes a mapping, or a list of them", node.Line)
		}
		addMissingKeys(fields, mapping)
	}
	return fields, nil
}

// resolveKey returns the node of a mapping's key, which may be given as an alias.
func (c *yamlConverter) resolveKey(key *yaml.Node, aliased bool) (*yaml.Node, error) {
	if key.Kind == yaml.AliasNode {
		return key.Alias, c.countExpansion(key.Alias, true)
	}
	return key, c.countExpansion(key, aliased)
}

func addMissingKeys(into, from map[string]any) {
	for key, value := range from {
		if _, exists := into[key]; !exists {
			into[key] = value
		}
	}
}

// yaml11Booleans are the words that YAML 1.1, and so kubectl, reads as booleans when they are not quoted.
var yaml11Booleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// convertScalar returns the value that kubectl would send for a scalar.
func convertScalar(node *yaml.Node) (any, error) {
	if truth, ok := yaml11Booleans[node.Value]; ok && node.Style == 0 {
		return truth, nil
	}
	if tag := node.ShortTag(); tag == "!!str" || tag == "!!timestamp" {
		return node.Value, nil
	}
	var value any
	if node.Decode(&value) != nil {
		return nil, fmt.Errorf("line %d: the value does not fit its tag", node.Line)
	}
	switch number := value.(type) {
	case int:
		return int64(number), nil
	case uint64:
		return float64(number), nil
	case float64:
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("line %d: a number has to be finite", node.Line)
		}
		if number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return int64(number), nil
		}
	}
	return value, nil
}
