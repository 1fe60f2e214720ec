package openai

import (
	"encoding/json"
	"path"
	"strings"
)

// schema is the part of JSON Schema that simple objects need.
type schema struct {
	Type       texts
	Const      json.RawMessage
	Enum       []json.RawMessage
	AnyOf      []*schema
	Properties map[string]*schema
	Items      *schema
	Ref        string             `json:"$ref"`
	Defs       map[string]*schema `json:"$defs"`
}

// example returns JSON that fits the schema.
func (s *schema) example() string {
	if s == nil {
		return "{}"
	}
	const maxDepth = 8 // A schema may refer to itself.
	return s.exampleWithin(s, maxDepth)
}

func (s *schema) exampleWithin(root *schema, depth int) string {
	switch {
	case s == nil || depth == 0:
		return "null"
	case s.Ref != "":
		return root.Defs[path.Base(s.Ref)].exampleWithin(root, depth-1)
	case s.Const != nil:
		return string(s.Const)
	case len(s.Enum) > 0:
		return string(s.Enum[0])
	case len(s.AnyOf) > 0:
		return s.AnyOf[0].exampleWithin(root, depth-1)
	}
	switch firstType, _, _ := strings.Cut(strings.Join(s.Type, " "), " "); firstType {
	case "string":
		return `"text"`
	case "integer", "number":
		return "1"
	case "boolean":
		return "true"
	case "null":
		return "null"
	case "array":
		return "[" + s.Items.exampleWithin(root, depth-1) + "]"
	}
	properties := map[string]json.RawMessage{}
	for name, property := range s.Properties {
		properties[name] = json.RawMessage(property.exampleWithin(root, depth-1))
	}
	return toJSON(properties)
}
