package credentials

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

const (
	// RevokedKey in a cluster's admin Secret holds the fingerprints of its deleted users' passwords and private keys,
	// and of leaked passwords. Nothing else tells such a Secret from a good one, once a backup has brought it back.
	RevokedKey = "revoked"
	// maxRevoked bounds that list. The oldest fingerprints are dropped first.
	maxRevoked = 4096
)

// fingerprint returns one line of that list.
func fingerprint(user string, credential []byte) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s", user, credential))
	return fmt.Appendf(nil, "%x\n", sum[:12])
}

// Revoke returns a list of fingerprints to which one more credential has been added.
func Revoke(list []byte, user string, credential []byte) []byte {
	line := fingerprint(user, credential)
	if len(credential) == 0 || bytes.Contains(list, line) {
		return list
	}
	list = append(bytes.Clone(list), line...)
	return list[max(len(list)-maxRevoked*len(line), 0):]
}

// recordRevoked keeps a backup from bringing leaked passwords back. A failure must not hold up their replacement.
func (p *Provider) recordRevoked(u *streamlinev1.StreamlineUser, passwords [][]byte) {
	if len(passwords) == 0 || p.Secrets.Get(names.Admin(p.Cluster)) == nil {
		return
	}
	_, _ = p.Secrets.Ensure(p.Cluster, names.Admin(p.Cluster), func(old Data) (Data, error) {
		list := old[RevokedKey]
		for _, password := range passwords {
			list = Revoke(list, names.Username(u), password)
		}
		return Data{RevokedKey: list}, nil
	})
}

// unlessRevoked returns a credential from a generated Secret, or nil if a deleted user of the same name had it. For an
// adopted Secret it returns an error instead, since that Secret's first owner may keep putting the old value back.
func (p *Provider) unlessRevoked(
	u *streamlinev1.StreamlineUser, secret string, credential []byte, policy *access.Policy,
) ([]byte, error) {
	if len(credential) == 0 || !policy.ChecksCredentials() {
		return credential, nil
	}
	admin := p.Secrets.Get(names.Admin(p.Cluster))
	if admin == nil || !bytes.Contains(admin.Data[RevokedKey], fingerprint(names.Username(u), credential)) {
		return credential, nil
	}
	if p.Secrets.GetFor(u, secret).Annotations[common.AdoptAnnotation] == "true" {
		return nil, fmt.Errorf(
			"the Secret %s has the credentials of a deleted user, which stay revoked; put others there, or delete it", secret)
	}
	return nil, nil
}
