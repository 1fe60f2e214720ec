package main

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash"
	"os"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

type keys struct {
	Salt       []byte
	Iterations int
	Stored     []byte `json:"stored_key"`
	Server     []byte `json:"server_key"`
}

type acl struct {
	Type                             string `json:"resource_type"`
	Name                             string `json:"resource_name"`
	Pattern                          string `json:"pattern_type"`
	Principal, Operation, Permission string
}

// directory is the broker's two files, which it reads only as it starts.
type directory struct {
	Users []struct {
		Username string
		Sha256   *keys `json:"scram_sha256"`
		Sha512   *keys `json:"scram_sha512"`
	}
	ACLs []acl
}

func readDirectory() (*directory, error) {
	d := &directory{}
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

// allows implies no operation from another.
func (s *session) allows(operation, kind, name string) bool {
	principal := "User:" + s.scram.user
	if principal == os.Getenv("STREAMLINE_ACL_SUPER_USERS") || len(s.directory.ACLs) == 0 && os.Getenv("STREAMLINE_ACL_ALLOW_IF_NO_ACLS") != "false" {
		return true
	}
	has := func(permission string) bool {
		return slices.ContainsFunc(s.directory.ACLs, func(a acl) bool {
			return a.Principal == principal && a.Permission == permission && a.Type == kind && (a.Operation == operation || a.Operation == "all") &&
				(a.Name == name || a.Name == "*" || a.Pattern == "prefixed" && strings.HasPrefix(name, a.Name))
		})
	}
	return has("allow") && !has("deny")
}

// guard answers logins, and what is refused. It refuses most by an empty answer.
func (s *session) guard(request kmsg.Request) kmsg.Response {
	switch r := request.(type) {
	case *kmsg.SASLHandshakeRequest:
		if s.scram.mechanism = r.Mechanism; s.directory == nil {
			return &kmsg.SASLHandshakeResponse{ErrorCode: kerr.UnsupportedSaslMechanism.Code}
		}
		return &kmsg.SASLHandshakeResponse{}
	case *kmsg.SASLAuthenticateRequest:
		if reply := s.scram.step(s.directory, string(r.SASLAuthBytes)); reply != "" {
			return &kmsg.SASLAuthenticateResponse{SASLAuthBytes: []byte(reply)}
		}
		return &kmsg.SASLAuthenticateResponse{ErrorCode: kerr.SaslAuthenticationFailed.Code}
	}
	if s.directory == nil {
		return nil
	}
	const cluster = "kafka-cluster"
	allowed := true
	switch r := request.(type) {
	case *kmsg.ProduceRequest:
		allowed = !slices.ContainsFunc(r.Topics, func(t kmsg.ProduceRequestTopic) bool { return !s.allows("write", "topic", t.Topic) })
	case *kmsg.CreateTopicsRequest:
		allowed = s.allows("create", "cluster", cluster)
	case *kmsg.DeleteTopicsRequest:
		allowed = s.allows("delete", "cluster", cluster)
	case *kmsg.FetchRequest:
		if slices.ContainsFunc(r.Topics, func(t kmsg.FetchRequestTopic) bool { return !s.allows("read", "topic", t.Topic) }) {
			return &kmsg.FetchResponse{ErrorCode: kerr.TopicAuthorizationFailed.Code}
		}
	case *kmsg.InitProducerIDRequest:
		if !s.allows("idempotentwrite", "cluster", cluster) {
			return &kmsg.InitProducerIDResponse{ErrorCode: kerr.ClusterAuthorizationFailed.Code}
		}
	case *kmsg.DescribeACLsRequest:
		return s.directory.describe()
	}
	if !allowed {
		return request.ResponseKind()
	}
	return nil
}

func (d *directory) describe() kmsg.Response {
	answer := &kmsg.DescribeACLsResponse{}
	for _, a := range d.ACLs { // A word that does not parse comes out as UNKNOWN.
		kind, _ := kmsg.ParseACLResourceType(a.Type)
		pattern, _ := kmsg.ParseACLResourcePatternType(a.Pattern)
		operation, _ := kmsg.ParseACLOperation(a.Operation)
		permission, _ := kmsg.ParseACLPermissionType(a.Permission)
		answer.Resources = append(answer.Resources, kmsg.DescribeACLsResponseResource{
			ResourceType: kind, ResourceName: a.Name, ResourcePatternType: pattern,
			ACLs: []kmsg.DescribeACLsResponseResourceACL{{Principal: a.Principal, Host: "*", Operation: operation, PermissionType: permission}},
		})
	}
	return answer
}

// scram is the server's side of RFC 5802. kfake's needs the passwords, which the broker's files do not have.
type scram struct {
	mechanism, claimed, user string
	transcript               string
	keys                     *keys
	digest                   func() hash.Hash
}

// step returns the reply to a client's message, or "" to refuse it.
func (s *scram) step(d *directory, message string) string {
	if s.keys == nil {
		fields := strings.SplitN(message, ",", 4)
		if d == nil || len(fields) < 4 {
			return ""
		}
		for _, u := range d.Users {
			if "n="+u.Username == fields[2] {
				if s.claimed, s.keys, s.digest = u.Username, u.Sha512, sha512.New; s.mechanism == "SCRAM-SHA-256" {
					s.keys, s.digest = u.Sha256, sha256.New
				}
			}
		}
		if s.keys == nil {
			return ""
		}
		reply := fmt.Sprintf("%s%s,s=%s,i=%d", fields[3], rand.Text(), base64.StdEncoding.EncodeToString(s.keys.Salt), s.keys.Iterations)
		s.transcript = fields[2] + "," + fields[3] + "," + reply
		return reply
	}
	final, encoded, _ := strings.Cut(message, ",p=")
	sign := func(key []byte) []byte {
		mac := hmac.New(s.digest, key)
		mac.Write([]byte(s.transcript + "," + final))
		return mac.Sum(nil)
	}
	proof, _ := base64.StdEncoding.DecodeString(encoded)
	subtle.XORBytes(proof, proof, sign(s.keys.Stored))
	stored := s.digest()
	if stored.Write(proof); !bytes.Equal(stored.Sum(nil), s.keys.Stored) {
		return ""
	}
	s.user = s.claimed
	return "v=" + base64.StdEncoding.EncodeToString(sign(s.keys.Server))
}
