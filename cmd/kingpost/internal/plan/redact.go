package plan

import (
	"strings"

	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
	"kingpost.io/kingpost/pkg/dryrun"
)

// redactor hides passwords and keys, so that a plan can be posted as a comment on a pull request.
type redactor struct {
	// secrets are hidden wherever they appear.
	secrets dryrun.Secrets
	// hideAll hides every string, as the data of a Secret needs.
	hideAll bool
}

// value returns a copy of the unstructured value at a path, with its secrets hidden.
func (r redactor) value(path string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		// The name of an item, such as an environment variable, tells whether its value is a password.
		if name, named := value["name"].(string); named && !strings.HasSuffix(path, "]") {
			path += "[" + name + "]"
		}
		fields := make(map[string]any, len(value))
		for key, child := range value {
			fields[key] = r.value(childPath(path, key), child)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = r.value(path, item)
		}
		return items
	case string:
		if r.hideAll || redact.IsCredentialPath(path) {
			return dryrun.Hidden
		}
		return r.text(value)
	}
	return value
}

// text hides the known secrets, and whatever has the form of a credential, in a text.
func (r redactor) text(text string) string { return redact.Text(r.secrets.Hide(text)) }
