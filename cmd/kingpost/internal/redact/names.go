package redact

import (
	"slices"
	"strings"
)

var (
	// credentialEndings may end a longer word, as in PGPASSWORD.
	credentialEndings = []string{
		"password", "passwords", "passwd", "passphrase", "secret", "token", "credential", "credentials",
		"apikey", "accesskey", "secretkey", "privatekey", "authorization", "cookie",
	}
	// credentialWords count only as whole words.
	credentialWords = []string{"pass", "pwd", "pw", "pin", "auth", "creds", "dsn", "jwt", "bearer", "sig", "signature"}
	// ordinaryKeys are the words that make a following "key" something other than a credential.
	ordinaryKeys = []string{
		"topology", "label", "partition", "routing", "cache", "public", "primary", "sort", "record", "message",
		"metadata", "requires", "missing", "unknown", "duplicate", "voter", "voted", "replica",
	}
	// qualifiers may follow the word that makes a name a credential's, as in PASSWORD_HASH.
	qualifiers = []string{"value", "data", "hash", "base", "b", "hex", "pem", "json", "string", "old", "new", "prod"}
	// secretReferences are the fields and flags whose value is the name of a Secret.
	secretReferences = []string{"credentialsSecret", "connectionSecret", "keySecret", "--pull-secret"}
)

// IsCredentialPath reports whether the field at a path, such as "spec.redis.password" or "env[HF_TOKEN].value", is
// likely to hold a credential.
func IsCredentialPath(path string) bool {
	path = strings.TrimSuffix(path, ".value")
	if inBrackets, found := strings.CutSuffix(path, "]"); found {
		return isCredentialName(inBrackets[strings.LastIndexByte(inBrackets, '[')+1:])
	}
	return isCredentialName(path[strings.LastIndexAny(path, ".]")+1:])
}

// isCredentialName reports whether a field, variable, header, property or flag is likely to hold a credential. The end
// of the name decides, so "sasl.password" does, and "passwordSecretRef" and "max_tokens" do not.
func isCredentialName(name string) bool {
	if slices.Contains(secretReferences, name) || strings.HasPrefix(name, "kingpost.io/") {
		return false
	}
	rest, last := cutLastWord(name)
	for slices.Contains(qualifiers, last) {
		if last == "string" && hasLastWord(rest, "connection") {
			return true
		}
		rest, last = cutLastWord(rest)
	}
	switch last {
	case "key":
		_, before := cutLastWord(rest)
		return before != "" && !slices.Contains(ordinaryKeys, before)
	case "keys", "tokens", "secrets":
		return hasLastWord(rest, "api", "access", "auth", "client", "bearer")
	case "config":
		return hasLastWord(rest, "jaas")
	case "info":
		return hasLastWord(rest, "user")
	}
	return slices.Contains(credentialWords, last) ||
		slices.ContainsFunc(credentialEndings, func(ending string) bool { return strings.HasSuffix(last, ending) })
}

// cutLastWord splits the last run of letters from a name in any of the usual styles, and returns it in lower case.
func cutLastWord(name string) (rest, word string) {
	end := runStart(name, len(name), func(c byte) bool { return !isLetter(c) })
	start := runStart(name, end, isLower)
	if start == end {
		start = runStart(name, end, isUpper)
	} else if start > 0 && isUpper(name[start-1]) {
		start--
	}
	return name[:start], strings.ToLower(name[start:end])
}

func hasLastWord(name string, words ...string) bool {
	_, last := cutLastWord(name)
	return slices.Contains(words, last)
}

// isPlaceholder reports whether a value under a credential's name only says whether there is one, whether one is
// needed, or where it is.
func isPlaceholder(value string) bool {
	switch value {
	case "", "true", "false", "null", "nil", "<nil>", "none", "None", "hidden", "[hidden]",
		"enabled", "disabled", "required", "requested", "optional":
		return true
	}
	isVariable := len(value) > 3 && (value[:2] == "${" || value[:2] == "$(") &&
		consistsOf(value[2:len(value)-1], isNameByte)
	return isVariable
}
