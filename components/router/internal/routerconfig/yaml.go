package routerconfig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var word = regexp.MustCompile(`^[a-zA-Z][-\w./]*$`)

// node quotes all text but plain words, which no version of YAML can then take for anything else. Left to itself,
// the encoder writes block scalars that the router's parser does not always read back.
func node(value any) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case map[string]any:
		n.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			n.Content = append(n.Content, node(key), node(value[key]))
		}
	case []any:
		n.Kind = yaml.SequenceNode
		for _, item := range value {
			n.Content = append(n.Content, node(item))
		}
	case string:
		n.Value = value
		if !word.MatchString(value) || slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}, strings.ToLower(value)) {
			n.Style = yaml.DoubleQuotedStyle
		}
	case nil:
		n.Value = "null"
	default:
		n.Value = fmt.Sprint(value)
	}
	return n
}
