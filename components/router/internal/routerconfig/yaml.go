package routerconfig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	plainWord = regexp.MustCompile(`^[a-zA-Z][-\w./]*$`)
	// yamlKeywords are the words that some version of YAML reads as a boolean or as null.
	yamlKeywords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
)

// yamlNode converts a decoded JSON value to YAML. It quotes every string but a plain word, so that no version of YAML
// can read a string as anything else. By default the encoder writes block scalars, which the router's parser does not
// always read back.
func yamlNode(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, yamlNode(key), yamlNode(value[key]))
		}
	case []any:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, yamlNode(item))
		}
	case string:
		node.Value = value
		if !plainWord.MatchString(value) || slices.Contains(yamlKeywords, strings.ToLower(value)) {
			node.Style = yaml.DoubleQuotedStyle
		}
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(value)
	}
	return node
}
