package validate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// maxTypos is the largest edit distance at which one name counts as a misspelling of another.
const maxTypos = 2

var listIndex = regexp.MustCompile(`\[\d+\]`)

// suggestField returns " (did you mean NAME?)" if the unknown field at a path looks like a misspelling of a field in
// the schema. Otherwise it returns "".
func suggestField(schema *structuralschema.Structural, path string) string {
	steps := strings.Split(listIndex.ReplaceAllString(path, ".[]"), ".")
	parents, unknown := steps[:len(steps)-1], steps[len(steps)-1]
	for _, step := range parents {
		if child, ok := schema.Properties[step]; ok {
			schema = &child
		} else {
			schema = schema.Items
		}
		if schema == nil {
			return ""
		}
	}
	best, bestDistance := "", maxTypos+1
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		// A short name is within two edits of too many words, so most of the name has to be right.
		if distance := editDistance(name, unknown); distance < bestDistance && distance < len(name)/2 {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return " (did you mean " + best + "?)"
}

// IsSimilar reports whether one name may be a misspelling of another.
func IsSimilar(a, b string) bool { return editDistance(a, b) <= maxTypos }

// editDistance returns the Levenshtein distance between two names, ignoring case.
func editDistance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	// row[j] is the distance between b[:j] and the part of a that has been read so far.
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			substitution := diagonal
			if a[i] != b[j] {
				substitution++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitution, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
