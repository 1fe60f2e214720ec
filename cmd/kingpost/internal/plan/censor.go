package plan

import (
	"regexp"
	"strings"

	"kingpost.io/kingpost/pkg/dryrun"
)

var (
	// credential matches the path of a password that is written into a spec, and ends up in a Secret or a pod.
	credential  = regexp.MustCompile(`(?i)(password|passwd|token|secret|apikey|accesskey|[-_](key|pass|pwd))(\](\.value)?)?$`)
	urlPassword = regexp.MustCompile(`(://([^/\s:@]*:)?)[^\s/]*@`)
	privateKey  = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)`)
)

// censor makes values fit for a comment on a pull request.
type censor struct {
	// secrets are hidden wherever they stand.
	secrets dryrun.Secrets
	all     bool
}

func (c censor) value(path string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		if name, named := value["name"].(string); named && !strings.HasSuffix(path, "]") {
			path += "[" + name + "]"
		}
		fields := make(map[string]any, len(value))
		for key, child := range value {
			fields[key] = c.value(below(path, key), child)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = c.value(path, item)
		}
		return items
	case string:
		if c.all || credential.MatchString(path) {
			return dryrun.Hidden
		}
		return c.text(value)
	}
	return value
}

func (c censor) text(text string) string {
	text = c.secrets.Hide(text)
	return privateKey.ReplaceAllString(urlPassword.ReplaceAllString(text, "${1}"+dryrun.Hidden+"@"), dryrun.Hidden)
}
