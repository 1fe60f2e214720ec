package contract

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// CRDs is the area of kinds, their versions and their fields.
var CRDs = Area{Name: "crds", changed: tightenings, added: newField}

// keywords are those of one schema, less its prose and its children. Two are moved here to be compared with the rest:
// "required" comes from the parent, and "rules" has the text of each CEL rule.
type keywords map[string]any

// OfCRD adds a CRD to s.
func (s Surface) OfCRD(crd *apiextensionsv1.CustomResourceDefinition) error {
	names := crd.Spec.Names
	s[crd.Name] = encode(keywords{"scope": crd.Spec.Scope, "kind": names.Kind, "listKind": names.ListKind, "singular": names.Singular})
	for _, name := range names.ShortNames {
		s[crd.Name+" "+name] = "short name"
	}
	for _, name := range names.Categories {
		s[crd.Name+" in "+name] = "category"
	}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		// Status is part of the version's own line, since gaining it changes what a write does.
		at, subresources := names.Kind+"/"+version.Name, version.Subresources
		s[at] = encode(keywords{"statusSubresource": subresources != nil && subresources.Status != nil})
		if subresources != nil && subresources.Scale != nil {
			s[at+"/scale"] = encode(subresources.Scale)
		}
		if version.Schema == nil {
			return fmt.Errorf("%s has no schema", at)
		}
		var root keywords
		if err := json.Unmarshal([]byte(encode(version.Schema.OpenAPIV3Schema)), &root); err != nil {
			return err
		}
		s.ofSchema(at+" $", root, false)
	}
	return nil
}

func (s Surface) ofSchema(path string, schema keywords, isRequired bool) {
	required, _ := schema["required"].([]any)
	properties, _ := schema["properties"].(map[string]any)
	for name, child := range properties {
		child, _ := child.(map[string]any)
		s.ofSchema(path+"."+name, child, slices.Contains(required, any(name)))
	}
	for keyword, step := range map[string]string{"items": ".[]", "additionalProperties": ".*"} {
		if child, ok := schema[keyword].(map[string]any); ok {
			s.ofSchema(path+step, child, false)
			delete(schema, keyword)
		}
	}
	if validations, ok := schema["x-kubernetes-validations"].([]any); ok {
		var rules []any
		for _, validation := range validations {
			validation, _ := validation.(map[string]any)
			rules = append(rules, validation["rule"])
		}
		schema["rules"] = rules
	}
	for _, keyword := range []string{"description", "title", "example", "externalDocs", "properties", "required", "x-kubernetes-validations"} {
		delete(schema, keyword)
	}
	if isRequired {
		schema["required"] = true
	}
	s[path] = encode(schema)
}

// tightenings compares two sets of keywords.
func tightenings(was, is string) (faults []string) {
	var before, after keywords
	if json.Unmarshal([]byte(was), &before) != nil || json.Unmarshal([]byte(is), &after) != nil {
		return []string{fmt.Sprintf("was %s, and is %s", was, is)}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, keyword := range slices.Sorted(maps.Keys(all)) {
		if a, b := before[keyword], after[keyword]; encode(a) != encode(b) && !loosens(keyword, a, b) {
			faults = append(faults, fmt.Sprintf("%s was %s, and is %s", keyword, encode(a), encode(b)))
		}
	}
	return faults
}

// loosens reports whether a keyword's new value surely admits all that the old one did. nil is no value. Two patterns
// or rules cannot be compared, so another text counts as tighter.
func loosens(keyword string, was, is any) bool {
	wasBound, wasBounded := was.(float64)
	isBound, _ := is.(float64)
	switch keyword {
	case "maximum", "maxLength", "maxItems", "maxProperties":
		return is == nil || wasBounded && isBound > wasBound
	case "minimum", "minLength", "minItems", "minProperties":
		return is == nil || wasBounded && isBound < wasBound
	case "required", "pattern", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return is == nil
	case "nullable", preservesUnknown, "labelSelectorPath":
		return was == nil
	case "enum":
		return is == nil || was != nil && includes(is, was)
	case "rules":
		return includes(was, is)
	}
	return false
}

const preservesUnknown = "x-kubernetes-preserve-unknown-fields"

func includes(whole, part any) bool {
	all, _ := whole.([]any)
	some, _ := part.([]any)
	return !slices.ContainsFunc(some, func(item any) bool {
		return !slices.ContainsFunc(all, func(other any) bool { return encode(other) == encode(item) })
	})
}

// newField looks only at a field whose parent is in the baseline: no stored resource has the parent of any other.
func newField(name, is string, baseline Surface) string {
	dot := strings.LastIndex(name, ".")
	var field, parent keywords
	if !strings.Contains(name, " $.") || json.Unmarshal([]byte(baseline[name[:dot]]), &parent) != nil || json.Unmarshal([]byte(is), &field) != nil {
		return ""
	}
	switch {
	case field["required"] != nil:
		return "is new and required"
	case parent[preservesUnknown] != nil:
		return "has a schema, where any value was kept"
	}
	return ""
}

// encode leaves the < and & of a rule readable.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Every value here was JSON before.
	}
	return strings.TrimSpace(text.String())
}
