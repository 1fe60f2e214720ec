package dryrun

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Hidden is printed in place of a Secret's value.
const Hidden = "<hidden>"

// Secrets are values that must not appear in any output.
type Secrets []string

// secretsIn returns a Secret's values, both plain and in base64. It returns nil if obj is nil or is no Secret.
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

// Hide replaces the values in a text with Hidden. A value of up to three letters is replaced only as a whole word.
func (s Secrets) Hide(text string) string {
	if len(s) == 0 {
		return text
	}
	var pairs []string
	// The longest values come first, since one value may be the start of another.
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

func (s Secrets) hideInStatus(status *metav1.Status) {
	status.Message = s.Hide(status.Message)
	if status.Details == nil {
		return
	}
	for i, cause := range status.Details.Causes {
		status.Details.Causes[i].Message = s.Hide(cause.Message)
	}
}

// EnvSecrets returns the values that any Process has taken from Secrets into its environment. A process may copy such
// a value into other objects as plain text.
func (c *Cluster) EnvSecrets() Secrets { return c.envSecrets }
