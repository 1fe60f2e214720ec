package credentials

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

const (
	// RevokedKey is the key, in a cluster's admin Secret, of the fingerprints of its deleted users' passwords and
	// private keys. Nothing else tells a deleted user's Secret from a living one's, once a backup has brought it back.
	RevokedKey = "revoked"
	// mostRevoked bounds that Secret. The oldest fingerprints go first.
	mostRevoked = 4096

	adoptAnnotation = "kingpost.io/adopt"
)

// fingerprint is one line of that list.
func fingerprint(user string, credential []byte) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s", user, credential))
	return fmt.Appendf(nil, "%x\n", sum[:12])
}

// Revoke returns a list of fingerprints with that of one more credential.
func Revoke(list []byte, user string, credential []byte) []byte {
	line := fingerprint(user, credential)
	if len(credential) == 0 || bytes.Contains(list, line) {
		return list
	}
	list = append(bytes.Clone(list), line...)
	return list[max(len(list)-mostRevoked*len(line), 0):]
}

// unlessRevoked returns a credential from a generated Secret, or nil if a deleted user of the same name had it. A Secret
// that was handed over is not written to for that, since its first owner may keep putting the value back.
func (r *resolver) unlessRevoked(u *streamlinev1.StreamlineUser, secret string, credential []byte) ([]byte, error) {
	if len(credential) == 0 || !r.Policy.Restricts() {
		return credential, nil
	}
	if admin := r.Secrets.Get(names.Admin(r.Cluster)); admin == nil || !bytes.Contains(admin.Data[RevokedKey], fingerprint(u.Name, credential)) {
		return credential, nil
	}
	if r.Secrets.Get(secret).Annotations[adoptAnnotation] == "true" {
		return nil, fmt.Errorf("the Secret %s has the credentials of a deleted user, which stay revoked; put others there, or delete it", secret)
	}
	return nil, nil
}
