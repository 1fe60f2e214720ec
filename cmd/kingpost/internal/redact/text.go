// Package redact hides passwords and keys in what the commands print.
package redact

import (
	"regexp"

	"kingpost.io/kingpost/pkg/dryrun"
)

var (
	credentialPath = regexp.MustCompile(
		`(?i)(password|passwd|token|secret|apikey|accesskey|[-_](key|pass|pwd))(\](\.value)?)?$`)
	urlPassword = regexp.MustCompile(`(://([^/\s:@]*:)?)[^\s/]*@`)
	privateKey  = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)`)
)

// IsCredentialPath reports whether the field at a path, such as "spec.redis.password" or "env[HF_TOKEN].value", is
// likely to hold a credential.
func IsCredentialPath(path string) bool { return credentialPath.MatchString(path) }

// Text hides the passwords in URLs and the private keys in a text.
func Text(text string) string {
	text = urlPassword.ReplaceAllString(text, "${1}"+dryrun.Hidden+"@")
	return privateKey.ReplaceAllString(text, dryrun.Hidden)
}
