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
var CRDs = Area{Name: "crds", checkChanged: checkChangedSchema, checkAdded: checkNewField}

// keywords holds the keywords of one field's schema, without its descriptions and its child schemas. It has two keys of
// our own: "required" is copied from the parent's schema, and "rules" lists the text of each CEL rule.
type keywords map[string]any

// AddCRD adds a CRD to s.
func (s Surface) AddCRD(crd *apiextensionsv1.CustomResourceDefinition) error {
	names := crd.Spec.Names
	s[crd.Name] = encode(keywords{
		"scope":    crd.Spec.Scope,
		"kind":     names.Kind,
		"listKind": names.ListKind,
		"singular": names.Singular,
	})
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
		prefix := names.Kind + "/" + version.Name
		subresources := version.Subresources
		// The status subresource is part of the version's own line, so that adding it counts as a break. It changes
		// what a write does.
		s[prefix] = encode(keywords{"statusSubresource": subresources != nil && subresources.Status != nil})
		if subresources != nil && subresources.Scale != nil {
			s[prefix+"/scale"] = encode(subresources.Scale)
		}
		if version.Schema == nil {
			return fmt.Errorf("%s has no schema", prefix)
		}
		var root keywords
		if err := json.Unmarshal([]byte(encode(version.Schema.OpenAPIV3Schema)), &root); err != nil {
			return err
		}
		s.addSchema(prefix+" $", root, false)
	}
	return nil
}

// addSchema adds a line for a schema, and for each schema below it. It changes schema.
func (s Surface) addSchema(path string, schema keywords, isRequired bool) {
	required, _ := schema["required"].([]any)
	properties, _ := schema["properties"].(map[string]any)
	for name, child := range properties {
		child, _ := child.(map[string]any)
		s.addSchema(path+"."+name, child, slices.Contains(required, any(name)))
	}
	for keyword, step := range map[string]string{"items": ".[]", "additionalProperties": ".*"} {
		if child, ok := schema[keyword].(map[string]any); ok {
			s.addSchema(path+step, child, false)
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
	for _, keyword := range []string{
		"description", "title", "example", "externalDocs", "properties", "required", "x-kubernetes-validations",
	} {
		delete(schema, keyword)
	}
	if isRequired {
		schema["required"] = true
	}
	s[path] = encode(schema)
}

// checkChangedSchema returns the changes to a field's keywords that may refuse a value that was valid.
func checkChangedSchema(beforeJSON, afterJSON string) (problems []string) {
	var before, after keywords
	if json.Unmarshal([]byte(beforeJSON), &before) != nil || json.Unmarshal([]byte(afterJSON), &after) != nil {
		return []string{fmt.Sprintf("was %s, and is %s", beforeJSON, afterJSON)}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, keyword := range slices.Sorted(maps.Keys(all)) {
		if a, b := before[keyword], after[keyword]; encode(a) != encode(b) && !loosens(keyword, a, b) {
			problems = append(problems, fmt.Sprintf("%s was %s, and is %s", keyword, encode(a), encode(b)))
		}
	}
	return problems
}

// loosens reports whether a keyword's new value surely accepts all that its old value did. nil means that the keyword
// is not set. Two patterns or rules cannot be compared, so any other text counts as stricter.
func loosens(keyword string, before, after any) bool {
	oldBound, hadBound := before.(float64)
	newBound, _ := after.(float64)
	switch keyword {
	case "maximum", "maxLength", "maxItems", "maxProperties":
		return after == nil || hadBound && newBound > oldBound
	case "minimum", "minLength", "minItems", "minProperties":
		return after == nil || hadBound && newBound < oldBound
	case "required", "pattern", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return after == nil
	case "nullable", preservesUnknown, "labelSelectorPath":
		return before == nil
	case "enum":
		return after == nil || before != nil && includes(after, before)
	case "rules":
		return includes(before, after)
	}
	return false
}

const preservesUnknown = "x-kubernetes-preserve-unknown-fields"

// includes reports whether the list whole has every item of the list part.
func includes(whole, part any) bool {
	all, _ := whole.([]any)
	some, _ := part.([]any)
	return !slices.ContainsFunc(some, func(item any) bool {
		return !slices.ContainsFunc(all, func(other any) bool { return encode(other) == encode(item) })
	})
}

// checkNewField returns how a new field could make a stored resource invalid, or "". A field below a new parent cannot
// do that, since no stored resource has that parent.
func checkNewField(name, value string, baseline Surface) string {
	if !strings.Contains(name, " $.") { // The name is not that of a field.
		return ""
	}
	parentName := name[:strings.LastIndex(name, ".")]
	var field, parent keywords
	if json.Unmarshal([]byte(baseline[parentName]), &parent) != nil || json.Unmarshal([]byte(value), &field) != nil {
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

// encode returns a value as JSON. It does not escape < and &, so that CEL rules stay readable.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Every value here was JSON before.
	}
	return strings.TrimSpace(text.String())
}
