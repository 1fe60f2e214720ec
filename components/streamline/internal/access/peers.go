package access

import (
	"bytes"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// PeerPort is the port on which Kafka's brokers serve each other and the controller.
const PeerPort = 19092

// Peers holds the certificates with which Kafka's brokers and the controller authenticate each other. Any client that
// presents a trusted certificate on the PeerPort acts as AdminUser.
type Peers struct {
	// Identity is the certificate that the brokers and the controller present.
	Identity pki.Pair `json:"identity"`
	// Trusted holds the certificate of Identity. During a rotation, it holds both the old and the new certificate.
	Trusted []byte `json:"trusted"`
}

// NextRotationStep returns the Peers for the next pod template, on the way from p to a new identity. A rotation takes
// three rollouts, so that old and new pods can always talk to each other:
//
//  1. Trust the new certificate too.
//  2. Present the new certificate.
//  3. Stop trusting the old certificate.
//
// rolledOut means that every pod runs with p. p is nil for a new cluster.
func (p *Peers) NextRotationStep(identity pki.Pair, rolledOut bool) *Peers {
	final := &Peers{Identity: identity, Trusted: identity.Certificate}
	switch {
	case p == nil:
		return final
	case !bytes.Contains(p.Trusted, identity.Certificate):
		return &Peers{Identity: p.Identity, Trusted: slices.Concat(p.Trusted, identity.Certificate)}
	case !rolledOut:
		return p
	case !bytes.Equal(p.Identity.Certificate, identity.Certificate):
		return &Peers{Identity: identity, Trusted: p.Trusted}
	}
	return final
}
