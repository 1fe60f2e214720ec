package plan

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/dryrun"
)

// unknown is printed in place of a value that depends on a password, key or UID that does not exist yet.
const unknown = "<unknown>"

// mayBeRandom reports whether a change may bring a random value into a preview: a generated password or key, or the
// UID of a new owner.
func mayBeRandom(change dryrun.Change) bool {
	if isSecret(change.GroupKind) {
		return true
	}
	return change.Before != nil && change.After != nil &&
		!reflect.DeepEqual(change.Before.GetOwnerReferences(), change.After.GetOwnerReferences())
}

// markUnknown returns the changes of a preview, with unknown in place of each text that came out differently when the
// preview was repeated.
func markUnknown(changes, repeated []dryrun.Change) []dryrun.Change {
	correspond := func(a, b dryrun.Change) bool {
		return a.GroupKind == b.GroupKind && (a.After == nil) == (b.After == nil)
	}
	if !slices.EqualFunc(changes, repeated, correspond) {
		return changes // The cluster's admission control answered the two previews differently.
	}
	changes = slices.Clone(changes)
	for i, change := range changes {
		if change.After != nil {
			content, _ := maskDifferences(change.After.Object, repeated[i].After.Object).(map[string]any)
			changes[i].After = &unstructured.Unstructured{Object: content}
			changes[i].Name = changes[i].After.GetName()
		}
	}
	return changes
}

// maskDifferences returns a copy of an unstructured value, with unknown wherever a text differs from that in other.
func maskDifferences(value, other any) any {
	switch value := value.(type) {
	case map[string]any:
		other, _ := other.(map[string]any)
		fields := make(map[string]any, len(value))
		for key, child := range value {
			fields[key] = maskDifferences(child, other[key])
		}
		return fields
	case []any:
		other, _ := other.([]any)
		items := slices.Clone(value)
		for i := range min(len(value), len(other)) {
			items[i] = maskDifferences(value[i], other[i])
		}
		return items
	case string:
		if other, ok := other.(string); ok && value != other {
			return maskDifferentWords(value, other)
		}
	}
	return value
}

var wordOrSeparator = regexp.MustCompile(`[[:alnum:]]+|[^[:alnum:]]+`)

// maskDifferentWords replaces only the words that differ, so that a name keeps all but its hash.
func maskDifferentWords(a, b string) string {
	words, others := wordOrSeparator.FindAllString(a, -1), wordOrSeparator.FindAllString(b, -1)
	if len(words) != len(others) || strings.Contains(a, "\n") {
		return unknown
	}
	for i := range words {
		if words[i] != others[i] {
			words[i] = unknown
		}
	}
	return strings.Join(words, "")
}
