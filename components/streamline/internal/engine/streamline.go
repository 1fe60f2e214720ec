package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	usersFile = "users.json"
	aclsFile  = "acls.json"
)

// streamline is the Streamline broker, behind Kingpost's sidecar. docs/streamline-reference.md lists what it was seen to do.
type streamline struct{}

// Brokers is always one: more pods would be unrelated servers behind one Service.
func (streamline) Brokers(asked *int32) (int32, conditions.State) {
	if n := ptr.Deref(asked, 1); n > 1 {
		return 1, conditions.Stalled(streamlinev1.ReasonClusteringUnsupported,
			"spec.replicas is %d, but the Streamline broker cannot replicate, so one runs; set it to 1 (more needs a new cluster with engine: Kafka)", n)
	}
	return 1, conditions.State{}
}

// DefaultImage has no name of its own, since the broker's makers publish no image.
func (streamline) DefaultImage() clusterconfig.Image { return clusterconfig.Image{Name: "streamline"} }

// IdleVariables knows of none: the broker's variables differ from build to build.
func (streamline) IdleVariables(streamlinev1.StreamlineClusterSpec) []string { return nil }

func (streamline) Quirks() topics.Quirks {
	return topics.Quirks{
		Fixed:         map[string]string{"min.insync.replicas": "1", "compression.type": "producer", "max.message.bytes": "1048576"},
		Misread:       []string{"message.timestamp.difference.max.ms"},
		NeverCompacts: true,
	}
}

func (streamline) Rules(asked []access.Rule) (given []access.Rule, unenforced []string) {
	given = slices.Clone(asked)
	administers := slices.ContainsFunc(asked, func(r access.Rule) bool {
		return r.Resource == "cluster" && !r.Deny && slices.Contains([]string{"create", "delete", "all"}, r.Operation)
	})
	for _, rule := range asked {
		topic := rule.Resource == "topic"
		switch {
		case topic && (rule.Operation == "create" || rule.Operation == "delete"):
			unenforced = append(unenforced, fmt.Sprintf("%s (the broker checks that only on the cluster)", rule))
		case topic && rule.Operation == "all" && rule.Deny && administers:
			unenforced = append(unenforced, fmt.Sprintf("%s (the grant on the cluster still lets it create or delete the topic)", rule))
		case rule.Resource == "transactionalid":
			unenforced = append(unenforced, fmt.Sprintf("%s (the broker has no working transactions)", rule))
		case topic && rule.Operation == "describe" && rule.Deny:
			unenforced = append(unenforced, fmt.Sprintf("%s (the broker shows every user all topics)", rule))
		}
		if rule.Deny {
			continue
		}
		// Kafka takes these as implied. This broker has to be told.
		if slices.Contains([]string{"read", "write", "delete", "alter"}, rule.Operation) {
			given = append(given, access.Rule{Resource: rule.Resource, Name: rule.Name, Prefixed: rule.Prefixed, Operation: "describe"})
		}
		if topic && (rule.Operation == "write" || rule.Operation == "all") {
			given = append(given, access.Rule{Resource: "cluster", Name: access.ClusterName, Operation: "idempotentwrite"})
		}
	}
	return access.Sorted(given), unenforced
}

type scramEntry struct {
	Salt       []byte `json:"salt"`
	Iterations int    `json:"iterations"`
	Stored     []byte `json:"stored_key"`
	Server     []byte `json:"server_key"`
}

type userEntry struct {
	Name string `json:"username"`
	// PasswordHash has to be there. An empty one matches no password.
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

// Files writes JSON, which the broker reads as YAML. No name can then be taken for syntax.
func (streamline) Files(policy *access.Policy) (map[string][]byte, error) {
	if !policy.Authentication {
		return map[string][]byte{}, nil
	}
	users, acls := []userEntry{}, []aclEntry{}
	for _, account := range policy.Accounts {
		user, keys := userEntry{Name: account.Name}, &scramEntry{account.Keys.Salt, access.Iterations, account.Keys.Stored, account.Keys.Server}
		if account.Method == access.Scram256 {
			user.Scram256 = keys
		} else {
			user.Scram512 = keys
		}
		users = append(users, user)
		for _, rule := range account.Rules {
			acl := aclEntry{rule.Resource, rule.Name, "literal", "User:" + account.Name, "*", rule.Operation, "allow"}
			if rule.Prefixed {
				acl.Pattern = "prefixed"
			}
			if rule.Deny {
				acl.Permission = "deny"
			}
			acls = append(acls, acl)
		}
	}
	encodedUsers, usersErr := json.Marshal(map[string][]userEntry{"users": users})
	encodedACLs, aclsErr := json.Marshal(map[string][]aclEntry{"acls": acls})
	return map[string][]byte{usersFile: encodedUsers, aclsFile: encodedACLs}, errors.Join(usersErr, aclsErr)
}
