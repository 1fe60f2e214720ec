package credentials

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/lookup"
)

const (
	// maxPasswordBytes keeps a login within what a sidecar reads from a client that has not logged in yet.
	maxPasswordBytes = 4096
	maxCommonName    = 64

	secretField = "spec.authentication.credentials.secretRef"
)

// UserLogin is a user with its password or certificate.
type UserLogin struct {
	*streamlinev1.StreamlineUser
	// Source says who writes the user's Secret.
	Source streamlinev1.CredentialsSource
	// Login is the zero value if Err says why the user has none.
	Login access.Login
	Err   error
	// Rotation is the zero value unless the user's password is rotated or has been revoked.
	Rotation Rotation
	// Refusal says why the password is not replaced as the user asks. The Login works all the same.
	Refusal error
}

// EnsureLogins returns the login of each user that is not being deleted, the oldest user first. policy is the result of
// EnsureListener.
func (p *Provider) EnsureLogins(policy *access.Policy) (logins []UserLogin) {
	users := slices.SortedFunc(slices.Values(p.Users), func(a, b *streamlinev1.StreamlineUser) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	for _, u := range users {
		if u.DeletionTimestamp != nil {
			continue
		}
		user := UserLogin{StreamlineUser: u, Source: p.sourceOf(u)}
		user.Login, user.Err = p.ensureLogin(&user, policy)
		logins = append(logins, user)
	}
	return logins
}

// sourceOf says whether Kingpost or somebody else writes a user's Secret. A spec that names the default Secret leaves
// that open.
func (p *Provider) sourceOf(u *streamlinev1.StreamlineUser) streamlinev1.CredentialsSource {
	name := string(u.Spec.Authentication.Credentials.SecretRef)
	isReferenced := name != ""
	if name == names.DefaultCredentials(u) {
		if secret := p.Secrets.GetFor(u, name); secret != nil {
			isReferenced = !p.Secrets.Owns(u, secret)
		} else { // Its owner may be replacing the Secret.
			isReferenced = u.Status.CredentialsSecret == name && u.Status.CredentialsSource == streamlinev1.Referenced
		}
	}
	if isReferenced {
		return streamlinev1.Referenced
	}
	return streamlinev1.Generated
}

// ensureLogin also fills in the user's Rotation and Refusal.
func (p *Provider) ensureLogin(user *UserLogin, policy *access.Policy) (login access.Login, err error) {
	u, source := user.StreamlineUser, user.Source
	asked := u.Spec.Authentication
	login = access.Login{Name: names.Username(u), Method: access.MethodOf(asked.Type)}
	if login.Method == access.Certificate || source == streamlinev1.Referenced {
		user.Refusal = refuseAnnotations(u)
	}
	switch {
	case login.Method == access.Plain && names.RefOfUser(u).IsTenant():
		err = errors.New("spec.authentication.type: a tenant cannot use plain, since each change to such a login " +
			"restarts every broker; use scram-sha-512")
	case policy.LacksTLSFor(login.Method):
		err = fmt.Errorf("spec.authentication.type: %s needs a cluster with spec.tls.enabled", asked.Type)
	case login.Method == access.Certificate && asked.Credentials.Key != "":
		err = errors.New("spec.authentication.credentials.key is for a password, and this user has a certificate")
	case login.Method == access.Certificate && source == streamlinev1.Referenced:
		login.Identity, err = p.readCertificate(u, policy)
	case login.Method == access.Certificate:
		login.Identity, err = p.ensureCertificate(u, names.Credentials(u), policy)
	default:
		login.Password, err = p.ensurePassword(user, policy)
		login.Method = user.Rotation.Method(login.Method)
		if err == nil && policy.IsMutual() {
			login.Identity, err = p.ensureCertificate(u, names.Certificate(u), policy)
		}
	}
	if err != nil {
		return access.Login{}, err
	}
	return login, nil
}

func (p *Provider) ensurePassword(user *UserLogin, policy *access.Policy) (password []byte, err error) {
	u := user.StreamlineUser
	name, key := names.Credentials(u), PasswordKey(u)
	var data Data
	if user.Source == streamlinev1.Referenced {
		data, err = p.readSecretOf(u, name)
	} else {
		data, err = p.Secrets.Ensure(u, name, func(old Data) (Data, error) { return p.generatePassword(user, old, policy) })
	}
	switch password = data[key]; {
	case err != nil:
		return nil, err
	case len(password) == 0:
		return nil, fmt.Errorf("%s: the Secret %s has no password under the key %s", secretField, name, key)
	case len(password) > maxPasswordBytes || !utf8.Valid(password) || slices.Contains(password, 0):
		return nil, fmt.Errorf("%s: the password in the Secret %s has to be UTF-8 text of at most %d bytes, with no NUL, "+
			"or no client could send it; store another there, such as its base64", secretField, name, maxPasswordBytes)
	}
	return password, nil
}

// generatePassword returns the next content of a user's generated Secret, and fills in its Rotation and Refusal.
func (p *Provider) generatePassword(user *UserLogin, old Data, policy *access.Policy) (Data, error) {
	u := user.StreamlineUser
	key := PasswordKey(u)
	kept, err := p.unlessRevoked(u, names.Credentials(u), old[key], policy)
	if err != nil {
		return nil, err
	}
	rotator := p.newRotator(u)
	data := Data{"username": []byte(names.Username(u))}
	data[key], user.Rotation = rotator.next(kept, old[RotationKey])
	user.Refusal = rotator.refusal
	p.recordRevoked(u, rotator.revoked)
	if user.Rotation.Since.IsZero() {
		return data, nil
	}
	if key == RotationKey {
		return nil, errors.New("spec.authentication.credentials.key: a rotated password cannot have the key " + key)
	}
	p.noteChangeAt(user.Rotation.PreviousUntil)
	p.noteChangeAt(user.Rotation.Next)
	data[RotationKey], err = json.Marshal(user.Rotation)
	return data, err
}

// readSecretOf returns the content of the Secret that a user's spec names.
func (p *Provider) readSecretOf(u *streamlinev1.StreamlineUser, name string) (Data, error) {
	secret := p.Secrets.GetFor(u, name)
	switch {
	case secret != nil:
		return secret.Data, nil
	case names.RefOfUser(u).IsTenant():
		return nil, fmt.Errorf("%s: there is no Secret %s of at most %d KiB", secretField, name, lookup.SmallObjectBytes>>10)
	}
	return nil, fmt.Errorf("%s: there is no Secret %s", secretField, name)
}

// PasswordKey returns the key of the password in a user's Secret.
func PasswordKey(u *streamlinev1.StreamlineUser) string {
	return cmp.Or(u.Spec.Authentication.Credentials.Key, "password")
}

func (p *Provider) ensureCertificate(
	u *streamlinev1.StreamlineUser, secret string, policy *access.Policy,
) (pki.Pair, error) {
	if name := names.Username(u); len(name) > maxCommonName {
		return pki.Pair{}, fmt.Errorf("metadata.name: the user's full name %s does not fit a certificate, "+
			"which allows %d characters", name, maxCommonName)
	}
	data, err := p.Secrets.Ensure(u, secret, func(old Data) (Data, error) {
		key, err := p.unlessRevoked(u, secret, old[corev1.TLSPrivateKeyKey], policy)
		if err != nil {
			return nil, err
		}
		kept := Data{corev1.TLSCertKey: old[corev1.TLSCertKey], corev1.TLSPrivateKeyKey: key}
		return p.Issue(kept, names.Username(u), nil)
	})
	return PairIn(data), err
}

func (p *Provider) readCertificate(u *streamlinev1.StreamlineUser, policy *access.Policy) (pki.Pair, error) {
	name := names.Credentials(u)
	data, err := p.readSecretOf(u, name)
	if err != nil {
		return pki.Pair{}, err
	}
	pair, err := validPairIn(data, secretField, name)
	if err != nil {
		return pair, err
	}
	loaded, _ := pair.Load() // validPairIn has loaded it once already.
	p.noteChangeAt(loaded.Leaf.NotBefore)
	p.noteChangeAt(loaded.Leaf.NotAfter)
	if subject := loaded.Leaf.Subject.CommonName; subject != names.Username(u) {
		return pair, fmt.Errorf("%s: the certificate in the Secret %s has the common name %q, and not the user's",
			secretField, name, subject)
	}
	authorities := pki.CertPool(policy.CertificateAuthorities())
	if err := pki.Verify(loaded.Certificate, authorities, x509.ExtKeyUsageClientAuth, p.Now); err != nil {
		return pair, fmt.Errorf("%s: the cluster's spec.tls.caSecretName does not vouch for the Secret %s: %w",
			secretField, name, err)
	}
	return pair, nil
}
