package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const kubernetesReference = "https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.34/"

// kubernetesTypes names the fields that have one of Kubernetes' own types, by the end of the field's path. A page links
// to such a type, since listing all its fields would bury ours.
var kubernetesTypes = map[string]string{
	".tolerations[]":            "Toleration v1 core",
	"spec.affinity":             "Affinity v1 core",
	"spec.env[]":                "EnvVar v1 core",
	"spec.imagePullSecrets[]":   "LocalObjectReference v1 core",
	"spec.securityContext":      "SecurityContext v1 core",
	"spec.podSecurityContext":   "PodSecurityContext v1 core",
	"spec.networkPolicy.from[]": "NetworkPolicyPeer v1 networking-k8s-io",
	"status.conditions[]":       "Condition v1 meta",
}

// kubernetesLink returns a link to the field's type in Kubernetes' reference, or "" if the type is ours.
func kubernetesLink(path string) string {
	for suffix, name := range kubernetesTypes {
		if strings.HasSuffix(path, suffix) {
			words := strings.Fields(name)
			return fmt.Sprintf("[%s](%s#%s)", words[0], kubernetesReference, strings.ToLower(strings.Join(words, "-")))
		}
	}
	return ""
}

// mapValues returns the schema of a map's values, or nil if the field is no map.
func mapValues(field schema) *schema {
	if field.AdditionalProperties == nil {
		return nil
	}
	return field.AdditionalProperties.Schema
}

// statedDefault finds the two ways in which the comments in apis/ give a default that the controller applies.
var statedDefault = regexp.MustCompile(`(?:^\w+ defaults to ([^,]+?)|Default: (.+?))\.(?: |$)`)

// row returns the cells of a field: its name, type, default, limits and description.
func (p *page) row(parent section, name string) []string {
	field := parent.Properties[name]
	description := prose(field.Description)
	if description == "" && field.Items != nil {
		description = prose(field.Items.Schema.Description)
	}
	var defaultValue string
	stated := statedDefault.FindStringSubmatch(description)
	switch {
	case field.Default != nil:
		defaultValue = code(string(field.Default.Raw)) + ", stored"
	case slices.Contains(parent.Required, name):
		defaultValue = "**required**"
	case stated != nil:
		defaultValue = stated[1] + stated[2]
		description = strings.TrimSpace(strings.Replace(description, stated[0], "", 1))
	}
	fieldType := p.typeOf(parent.path+"."+name, field)
	return []string{code(name), fieldType, defaultValue, strings.Join(p.limits(field), "; "), description}
}

var notInAnchor = regexp.MustCompile(`[^a-z0-9_-]`)

func (p *page) typeOf(path string, field schema) string {
	switch {
	case kubernetesLink(path) != "":
		return kubernetesLink(path)
	case field.Items != nil:
		return "list of " + p.typeOf(path+"[]", *field.Items.Schema)
	case mapValues(field) != nil:
		return "map of " + p.typeOf(path+".*", *mapValues(field))
	case len(field.Properties) > 0:
		return "[object](#" + notInAnchor.ReplaceAllString(strings.ToLower(p.sectionOf(field).path), "") + ")"
	case field.XIntOrString:
		return "integer or string"
	case field.XPreserveUnknownFields != nil:
		return "free-form " + cmp.Or(field.Type, "value")
	case field.Format == "date-time":
		return "time"
	}
	return field.Type
}

// limits describes what the API server accepts in a field. The CEL rules of an object are left out, because the
// object's own section lists them.
func (p *page) limits(field schema) []string {
	var values []string
	for _, value := range field.Enum {
		values = append(values, strings.Trim(string(value.Raw), `"`))
	}
	all := []string{
		between(field.Minimum, field.Maximum, ""),
		between(field.MinLength, field.MaxLength, " characters"),
		between(field.MinItems, field.MaxItems, " items"),
		between(field.MinProperties, field.MaxProperties, " keys"),
		p.pattern(field.Pattern),
	}
	if len(values) > 0 {
		all = append(all, codes(values))
	}
	if len(field.XListMapKeys) > 0 {
		all = append(all, "unique by "+codes(field.XListMapKeys))
	} else if field.XListType != nil && *field.XListType == "set" {
		all = append(all, "no repeats")
	}
	if len(field.Properties) == 0 {
		for _, message := range ruleMessages(field) {
			all = append(all, `a rule: "`+message+`"`)
		}
	}
	inner := mapValues(field)
	if field.Items != nil {
		inner = field.Items.Schema
	}
	if inner != nil {
		if each := p.limits(*inner); len(each) > 0 {
			all = append(all, "each: "+strings.Join(each, "; "))
		}
	}
	return slices.DeleteFunc(all, func(limit string) bool { return limit == "" })
}

func between[N int64 | float64](least, most *N, unit string) string {
	show := func(n *N) string { return strconv.FormatFloat(float64(*n), 'f', -1, 64) }
	switch {
	case least != nil && most != nil:
		return show(least) + " to " + show(most) + unit
	case least != nil && *least == 1 && unit != "":
		return "not empty"
	case least != nil:
		return "at least " + show(least) + unit
	case most != nil:
		return "at most " + show(most) + unit
	}
	return ""
}

// pattern shows a short pattern in place, and links to a long one at the end of the page.
func (p *page) pattern(pattern string) string {
	const longestInline = 24
	switch {
	case pattern == "":
		return ""
	case len(pattern) <= longestInline:
		return "matches " + code(pattern)
	case !slices.Contains(p.patterns, pattern):
		p.patterns = append(p.patterns, pattern)
	}
	return fmt.Sprintf("[pattern %d](#patterns)", slices.Index(p.patterns, pattern)+1)
}

func ruleMessages(field schema) (messages []string) {
	for _, rule := range field.XValidations {
		messages = append(messages, cmp.Or(prose(rule.Message), code(rule.Rule)))
	}
	return messages
}
