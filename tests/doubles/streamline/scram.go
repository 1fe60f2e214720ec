package main

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"hash"
	"strings"
)

type scramKeys struct {
	Salt       []byte
	Iterations int
	Stored     []byte `json:"stored_key"`
	Server     []byte `json:"server_key"`
}

// scram is the server's side of a SCRAM login (RFC 5802). kfake's own needs the passwords, which the broker's files do
// not have.
type scram struct {
	mechanism string
	// unverifiedUser is the name in the client's first message. It becomes user once the client has given its proof.
	unverifiedUser, user string
	transcript           string
	keys                 *scramKeys
	digest               func() hash.Hash
}

// step returns the reply to a client's message, or "" to refuse it.
func (s *scram) step(known *accounts, message string) string {
	if s.keys == nil {
		return s.challenge(known, message)
	}
	return s.verify(message)
}

// challenge answers the client's first message.
func (s *scram) challenge(known *accounts, message string) string {
	fields := strings.SplitN(message, ",", 4)
	if known == nil || len(fields) < 4 {
		return ""
	}
	name, nonce := fields[2], fields[3]
	for _, u := range known.Users {
		if "n="+u.Username != name {
			continue
		}
		s.unverifiedUser = u.Username
		s.keys, s.digest = u.Sha512, sha512.New
		if s.mechanism == "SCRAM-SHA-256" {
			s.keys, s.digest = u.Sha256, sha256.New
		}
	}
	if s.keys == nil {
		return ""
	}
	salt := base64.StdEncoding.EncodeToString(s.keys.Salt)
	reply := fmt.Sprintf("%s%s,s=%s,i=%d", nonce, rand.Text(), salt, s.keys.Iterations)
	s.transcript = name + "," + nonce + "," + reply
	return reply
}

// verify checks the proof in the client's final message, and answers with the server's signature.
func (s *scram) verify(message string) string {
	final, encoded, _ := strings.Cut(message, ",p=")
	sign := func(key []byte) []byte {
		mac := hmac.New(s.digest, key)
		mac.Write([]byte(s.transcript + "," + final))
		return mac.Sum(nil)
	}
	proof, _ := base64.StdEncoding.DecodeString(encoded)
	subtle.XORBytes(proof, proof, sign(s.keys.Stored))
	stored := s.digest()
	stored.Write(proof)
	if !bytes.Equal(stored.Sum(nil), s.keys.Stored) {
		return ""
	}
	s.user = s.unverifiedUser
	return "v=" + base64.StdEncoding.EncodeToString(sign(s.keys.Server))
}
