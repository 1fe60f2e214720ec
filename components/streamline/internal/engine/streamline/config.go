package streamline

import (
	"encoding/json"
	"errors"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

const (
	usersFile = "users.json"
	aclsFile  = "acls.json"
)

type scramEntry struct {
	Salt       []byte `json:"salt"`
	Iterations int    `json:"iterations"`
	Stored     []byte `json:"stored_key"`
	Server     []byte `json:"server_key"`
}

type userEntry struct {
	Name string `json:"username"`
	// PasswordHash is a key that the broker requires. Its empty value matches no password.
	PasswordHash string      `json:"password_hash"`
	Scram256     *scramEntry `json:"scram_sha256,omitempty"`
	Scram512     *scramEntry `json:"scram_sha512,omitempty"`
}

type aclEntry struct {
	Resource   string `json:"resource_type"`
	Name       string `json:"resource_name"`
	Pattern    string `json:"pattern_type"`
	Principal  string `json:"principal"`
	Host       string `json:"host"`
	Operation  string `json:"operation"`
	Permission string `json:"permission"`
}

// configFiles returns the broker's files of users and ACLs. The broker reads YAML, and is given JSON, in which no name
// can be taken for syntax.
func configFiles(policy *access.Policy) (map[string][]byte, error) {
	if !policy.Authentication {
		return map[string][]byte{}, nil
	}
	users, acls := []userEntry{}, []aclEntry{}
	for _, account := range policy.Accounts {
		users = append(users, userEntryOf(account))
		for _, rule := range account.Rules {
			acls = append(acls, aclEntryOf(account.Name, rule))
		}
	}
	encodedUsers, usersErr := json.Marshal(map[string][]userEntry{"users": users})
	encodedACLs, aclsErr := json.Marshal(map[string][]aclEntry{"acls": acls})
	return map[string][]byte{usersFile: encodedUsers, aclsFile: encodedACLs}, errors.Join(usersErr, aclsErr)
}

func userEntryOf(account access.Account) userEntry {
	keys := &scramEntry{
		Salt: account.Keys.Salt, Iterations: access.ScramIterations, Stored: account.Keys.Stored, Server: account.Keys.Server,
	}
	if account.Method == access.Scram256 {
		return userEntry{Name: account.Name, Scram256: keys}
	}
	return userEntry{Name: account.Name, Scram512: keys}
}

func aclEntryOf(user string, rule access.Rule) aclEntry {
	acl := aclEntry{
		Resource: rule.Resource, Name: rule.Name, Pattern: "literal",
		Principal: "User:" + user, Host: "*", Operation: rule.Operation, Permission: "allow",
	}
	if rule.Prefixed {
		acl.Pattern = "prefixed"
	}
	if rule.Deny {
		acl.Permission = "deny"
	}
	return acl
}
