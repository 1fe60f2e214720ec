package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

type acl struct {
	Type                             string `json:"resource_type"`
	Name                             string `json:"resource_name"`
	Pattern                          string `json:"pattern_type"`
	Principal, Operation, Permission string
}

// accounts holds the broker's file of users and its file of ACLs. The broker reads them only when it starts.
type accounts struct {
	Users []struct {
		Username string
		Sha256   *scramKeys `json:"scram_sha256"`
		Sha512   *scramKeys `json:"scram_sha512"`
	}
	ACLs []acl
}

func readAccounts() (*accounts, error) {
	d := &accounts{}
	for _, variable := range []string{"STREAMLINE_AUTH_USERS_FILE", "STREAMLINE_ACL_FILE"} {
		content, err := os.ReadFile(os.Getenv(variable))
		if err == nil {
			err = json.Unmarshal(content, d)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable, err)
		}
	}
	return d, nil
}

// allows reports whether the session's user may do something. Unlike in Kafka, no operation implies another.
func (s *session) allows(operation, kind, name string) bool {
	principal := "User:" + s.scram.user
	isOpen := len(s.accounts.ACLs) == 0 && os.Getenv("STREAMLINE_ACL_ALLOW_IF_NO_ACLS") != "false"
	if isOpen || principal == os.Getenv("STREAMLINE_ACL_SUPER_USERS") {
		return true
	}
	has := func(permission string) bool {
		return slices.ContainsFunc(s.accounts.ACLs, func(a acl) bool {
			return a.Principal == principal && a.Permission == permission && a.covers(operation, kind, name)
		})
	}
	return has("allow") && !has("deny")
}

func (a acl) covers(operation, kind, name string) bool {
	coversName := a.Name == name || a.Name == "*" || a.Pattern == "prefixed" && strings.HasPrefix(name, a.Name)
	return a.Type == kind && (a.Operation == operation || a.Operation == "all") && coversName
}

// authenticate answers the requests of a login, and returns nil for any other request.
func (s *session) authenticate(request kmsg.Request) kmsg.Response {
	switch r := request.(type) {
	case *kmsg.SASLHandshakeRequest:
		s.scram.mechanism = r.Mechanism
		if s.accounts == nil {
			return &kmsg.SASLHandshakeResponse{ErrorCode: kerr.UnsupportedSaslMechanism.Code}
		}
		return &kmsg.SASLHandshakeResponse{}
	case *kmsg.SASLAuthenticateRequest:
		if reply := s.scram.step(s.accounts, string(r.SASLAuthBytes)); reply != "" {
			return &kmsg.SASLAuthenticateResponse{SASLAuthBytes: []byte(reply)}
		}
		return &kmsg.SASLAuthenticateResponse{ErrorCode: kerr.SaslAuthenticationFailed.Code}
	}
	return nil
}

// authorize answers DescribeACLs and the requests that the ACLs refuse, and returns nil for any other request. Like the
// broker, it refuses most requests with an empty answer.
func (s *session) authorize(request kmsg.Request) kmsg.Response {
	if s.accounts == nil {
		return nil
	}
	const cluster = "kafka-cluster"
	allowed := true
	switch r := request.(type) {
	case *kmsg.ProduceRequest:
		refused := func(t kmsg.ProduceRequestTopic) bool { return !s.allows("write", "topic", t.Topic) }
		allowed = !slices.ContainsFunc(r.Topics, refused)
	case *kmsg.CreateTopicsRequest:
		allowed = s.allows("create", "cluster", cluster)
	case *kmsg.DeleteTopicsRequest:
		allowed = s.allows("delete", "cluster", cluster)
	case *kmsg.FetchRequest:
		refused := func(t kmsg.FetchRequestTopic) bool { return !s.allows("read", "topic", t.Topic) }
		if slices.ContainsFunc(r.Topics, refused) {
			return &kmsg.FetchResponse{ErrorCode: kerr.TopicAuthorizationFailed.Code}
		}
	case *kmsg.InitProducerIDRequest:
		if !s.allows("idempotentwrite", "cluster", cluster) {
			return &kmsg.InitProducerIDResponse{ErrorCode: kerr.ClusterAuthorizationFailed.Code}
		}
	case *kmsg.DescribeACLsRequest:
		return s.accounts.describeACLs()
	}
	if !allowed {
		return request.ResponseKind()
	}
	return nil
}

func (d *accounts) describeACLs() kmsg.Response {
	answer := &kmsg.DescribeACLsResponse{}
	for _, a := range d.ACLs { // A word that does not parse comes out as UNKNOWN.
		kind, _ := kmsg.ParseACLResourceType(a.Type)
		pattern, _ := kmsg.ParseACLResourcePatternType(a.Pattern)
		operation, _ := kmsg.ParseACLOperation(a.Operation)
		permission, _ := kmsg.ParseACLPermissionType(a.Permission)
		answer.Resources = append(answer.Resources, kmsg.DescribeACLsResponseResource{
			ResourceType: kind, ResourceName: a.Name, ResourcePatternType: pattern,
			ACLs: []kmsg.DescribeACLsResponseResourceACL{{
				Principal: a.Principal, Host: "*", Operation: operation, PermissionType: permission,
			}},
		})
	}
	return answer
}
