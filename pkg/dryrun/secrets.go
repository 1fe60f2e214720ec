package dryrun

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Hidden stands for a Secret's value.
const Hidden = "<hidden>"

// Secrets are values that no output may hold.
type Secrets []string

// secretsIn returns a Secret's values, plain and encoded. obj may be nil, or of any kind.
func secretsIn(obj object) (values Secrets) {
	if obj == nil || obj.GetKind() != "Secret" {
		return nil
	}
	data, _, _ := unstructured.NestedStringMap(obj.Object, "data")
	for _, encoded := range data {
		plain, _ := base64.StdEncoding.DecodeString(encoded)
		values = append(values, encoded, string(plain))
	}
	return values
}

var shortWord = regexp.MustCompile(`\b\w{1,3}\b`)

// Hide takes the values out of a text. One of a few letters counts only as a whole word.
func (s Secrets) Hide(text string) string {
	if len(s) == 0 {
		return text
	}
	var pairs []string
	// The longest come first, since one may start another.
	for _, value := range slices.SortedFunc(slices.Values(s), func(a, b string) int { return len(b) - len(a) }) {
		if value != "" && shortWord.FindString(value) != value {
			pairs = append(pairs, value, Hidden)
		}
	}
	return shortWord.ReplaceAllStringFunc(strings.NewReplacer(pairs...).Replace(text), func(word string) string {
		if slices.Contains(s, word) {
			return Hidden
		}
		return word
	})
}

// Passed returns the values that processes took from Secrets, and may hand on in the clear.
func (c *Cluster) Passed() Secrets { return c.passed }
