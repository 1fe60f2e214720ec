package dryrun

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestASecretLosesAValueOnlyIfNoEntryKeepsIt(t *testing.T) {
	keys := func(first, second string) *corev1.Secret {
		return &corev1.Secret{Data: map[string][]byte{"first": []byte(first), "second": []byte(second)}}
	}
	name := client.ObjectKey{Name: "keys"}
	for description, c := range map[string]struct {
		before, after *corev1.Secret
		loses         bool
	}{
		"a second key":   {keys("a", ""), keys("a", "b"), false},
		"swapped keys":   {keys("a", "b"), keys("b", "a"), false},
		"a line ending":  {keys("a\n", ""), keys("a", ""), false},
		"a replaced key": {keys("a", ""), keys("b", ""), true},
		"a removed key":  {keys("b", "a"), keys("b", ""), true},
		"a deletion":     {keys("a", ""), nil, true},
	} {
		edits := SecretEdits{name: {Before: c.before, After: c.after}}
		assert.Equal(t, c.loses, edits.LosesValue(name, "first", "second"), description)
		assert.False(t, edits.LosesValue(client.ObjectKey{Name: "other"}, "first"), description)
	}
}
