package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type schema = apiextensionsv1.JSONSchemaProps

// section is the part of a page that lists the fields of one object.
type section struct {
	path string
	schema
	// otherPaths lists the other paths that have the same fields.
	otherPaths []string
}

// page is the reference of one kind. Objects that have the same fields share a section.
type page struct {
	sections []section
	// patterns are the regular expressions that are too long for a table.
	patterns []string
}

func pageOf(crd apiextensionsv1.CustomResourceDefinition) string {
	version := crd.Spec.Versions[0]
	root := *version.Schema.OpenAPIV3Schema
	var p page
	for _, name := range []string{"spec", "status"} {
		p.collect(name, root.Properties[name])
	}

	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n\n%s\n\n", crd.Spec.Names.Kind, prose(root.Description))
	names := crd.Spec.Names
	overview := []string{
		code(crd.Spec.Group + "/" + version.Name),
		string(crd.Spec.Scope),
		codes(append([]string{names.Plural}, names.ShortNames...)),
	}
	out.WriteString(table([]string{"API version", "Scope", "Names for kubectl"}, [][]string{overview}))
	out.WriteString(ruleList(root))
	for _, s := range p.sections {
		var rows [][]string
		for _, name := range fieldNames(s.schema) {
			rows = append(rows, p.row(s, name))
		}
		fmt.Fprintf(&out, "%s %s\n\n", strings.Repeat("#", min(2+strings.Count(s.path, "."), 4)), code(s.path))
		if len(s.otherPaths) > 0 {
			fmt.Fprintf(&out, "Also %s.\n\n", codes(s.otherPaths))
		}
		out.WriteString(table([]string{"Field", "Type", "Default", "Limits", "Description"}, rows) + ruleList(s.schema))
	}
	if len(p.patterns) > 0 {
		out.WriteString("## Patterns\n\n")
		for i, pattern := range p.patterns {
			fmt.Fprintf(&out, "%d. %s\n", i+1, code(pattern))
		}
	}
	return strings.TrimSpace(out.String()) + "\n"
}

// collect adds a section for a field, if it is an object, and for each object below it.
func (p *page) collect(path string, field schema) {
	switch {
	case kubernetesLink(path) != "":
	case field.Items != nil:
		p.collect(path+"[]", *field.Items.Schema)
	case mapValues(field) != nil:
		p.collect(path+".*", *mapValues(field))
	case len(field.Properties) == 0:
	case p.sectionOf(field) != nil:
		same := p.sectionOf(field)
		same.otherPaths = append(same.otherPaths, path)
	default:
		p.sections = append(p.sections, section{path: path, schema: field})
		for _, name := range fieldNames(field) {
			p.collect(path+"."+name, field.Properties[name])
		}
	}
}

// sectionOf returns the section that shows an object, or nil.
func (p *page) sectionOf(object schema) *section {
	for i, s := range p.sections {
		if reflect.DeepEqual(s.Properties, object.Properties) &&
			slices.Equal(s.Required, object.Required) &&
			reflect.DeepEqual(s.XValidations, object.XValidations) {
			return &p.sections[i]
		}
	}
	return nil
}

// fieldNames returns the names of an object's fields, the required ones first.
func fieldNames(object schema) []string {
	all := slices.Sorted(maps.Keys(object.Properties))
	optional := slices.DeleteFunc(all, func(name string) bool { return slices.Contains(object.Required, name) })
	return slices.Concat(object.Required, optional)
}

// ruleList gives each CEL rule as the message with which the API server refuses a resource that breaks it.
func ruleList(object schema) string {
	if len(object.XValidations) == 0 {
		return ""
	}
	items := strings.Join(ruleMessages(object), "\n- ")
	return "The API server refuses a resource with one of these messages:\n\n- " + items + "\n\n"
}

// table returns a Markdown table, without the columns that are empty.
func table(head []string, rows [][]string) string {
	var out strings.Builder
	for _, row := range slices.Concat([][]string{head, slices.Repeat([]string{"---"}, len(head))}, rows) {
		for column, cell := range row {
			if slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" }) {
				out.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
			}
		}
		out.WriteString("|\n")
	}
	return out.String() + "\n"
}

func code(text string) string { return "`" + text + "`" }

func codes(texts []string) string { return code(strings.Join(texts, "`, `")) }

var escapes = strings.NewReplacer("<", "&lt;", "*", `\*`, "$", `\$`)

// prose turns a Go comment into one line of Markdown.
func prose(text string) string { return escapes.Replace(strings.Join(strings.Fields(text), " ")) }
