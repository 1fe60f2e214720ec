package plan

import (
	"regexp"
	"strings"

	"kingpost.io/kingpost/pkg/dryrun"
)

var (
	// credentialPath matches the path of a field that is likely to hold a password, which a user may write into a spec.
	credentialPath = regexp.MustCompile(
		`(?i)(password|passwd|token|secret|apikey|accesskey|[-_](key|pass|pwd))(\](\.value)?)?$`)
	urlPassword = regexp.MustCompile(`(://([^/\s:@]*:)?)[^\s/]*@`)
	privateKey  = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)`)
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
		if r.hideAll || credentialPath.MatchString(path) {
			return dryrun.Hidden
		}
		return r.text(value)
	}
	return value
}

// text hides the known secrets, the passwords in URLs and the private keys in a text.
func (r redactor) text(text string) string {
	text = r.secrets.Hide(text)
	text = urlPassword.ReplaceAllString(text, "${1}"+dryrun.Hidden+"@")
	return privateKey.ReplaceAllString(text, dryrun.Hidden)
}
