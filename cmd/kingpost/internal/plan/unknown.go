package plan

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/dryrun"
)

// unknown stands for what depends on a password, key or UID that does not exist yet.
const unknown = "<unknown>"

// certain returns the writes of a preview, less all that came out differently in another of the same request.
func certain(writes, again []dryrun.Write) []dryrun.Write {
	if !slices.EqualFunc(writes, again, func(a, b dryrun.Write) bool {
		return a.GroupKind == b.GroupKind && (a.After == nil) == (b.After == nil)
	}) {
		return writes // The cluster's admission has changed its mind meanwhile.
	}
	writes = slices.Clone(writes)
	for i, w := range writes {
		if w.After != nil {
			content, _ := agreed(w.After.Object, again[i].After.Object).(map[string]any)
			writes[i].After = &unstructured.Unstructured{Object: content}
			writes[i].Name = writes[i].After.GetName()
		}
	}
	return writes
}

var word = regexp.MustCompile(`[[:alnum:]]+|[^[:alnum:]]+`)

func agreed(value, other any) any {
	switch value := value.(type) {
	case map[string]any:
		other, _ := other.(map[string]any)
		fields := make(map[string]any, len(value))
		for key, child := range value {
			fields[key] = agreed(child, other[key])
		}
		return fields
	case []any:
		other, _ := other.([]any)
		items := slices.Clone(value)
		for i := range min(len(value), len(other)) {
			items[i] = agreed(value[i], other[i])
		}
		return items
	case string:
		if other, ok := other.(string); ok && value != other {
			return agreedText(value, other)
		}
	}
	return value
}

// agreedText keeps what a name has beside its hash.
func agreedText(a, b string) string {
	words, others := word.FindAllString(a, -1), word.FindAllString(b, -1)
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
