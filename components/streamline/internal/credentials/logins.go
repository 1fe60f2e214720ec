package credentials

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

const (
	// maxPasswordBytes keeps a login within what a sidecar reads from a client that has not logged in yet.
	maxPasswordBytes = 4096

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
		user.Login, user.Err = p.ensureLogin(u, user.Source, policy)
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
		if secret := p.Secrets.Get(name); secret != nil {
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

func (p *Provider) ensureLogin(
	u *streamlinev1.StreamlineUser, source streamlinev1.CredentialsSource, policy *access.Policy,
) (login access.Login, err error) {
	asked := u.Spec.Authentication
	login = access.Login{Name: u.Name, Method: access.MethodOf(asked.Type)}
	switch {
	case policy.TLS == nil && (login.Method == access.Plain || login.Method == access.Certificate):
		err = fmt.Errorf("spec.authentication.type: %s needs a cluster with spec.tls.enabled", asked.Type)
	case login.Method == access.Certificate && asked.Credentials.Key != "":
		err = errors.New("spec.authentication.credentials.key is for a password, and this user has a certificate")
	case login.Method == access.Certificate && source == streamlinev1.Referenced:
		login.Identity, err = p.readCertificate(u, policy)
	case login.Method == access.Certificate:
		login.Identity, err = p.ensureCertificate(u, names.Credentials(u), policy)
	default:
		login.Password, err = p.ensurePassword(u, source, policy)
		if err == nil && policy.IsMutual() {
			login.Identity, err = p.ensureCertificate(u, names.Certificate(u), policy)
		}
	}
	if err != nil {
		return access.Login{}, err
	}
	return login, nil
}

func (p *Provider) ensurePassword(
	u *streamlinev1.StreamlineUser, source streamlinev1.CredentialsSource, policy *access.Policy,
) (password []byte, err error) {
	name, key := names.Credentials(u), PasswordKey(u)
	var data Data
	if source == streamlinev1.Referenced {
		data, err = p.readSecret(secretField, name)
	} else {
		data, err = p.Secrets.Ensure(u, name, func(old Data) (Data, error) {
			kept, err := p.unlessRevoked(u, name, old[key], policy)
			data := Data{"username": []byte(u.Name)}
			data[key] = OrRandom(kept)
			return data, err
		})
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

// PasswordKey returns the key of the password in a user's Secret.
func PasswordKey(u *streamlinev1.StreamlineUser) string {
	return cmp.Or(u.Spec.Authentication.Credentials.Key, "password")
}

func (p *Provider) ensureCertificate(
	u *streamlinev1.StreamlineUser, secret string, policy *access.Policy,
) (pki.Pair, error) {
	data, err := p.Secrets.Ensure(u, secret, func(old Data) (Data, error) {
		key, err := p.unlessRevoked(u, secret, old[corev1.TLSPrivateKeyKey], policy)
		if err != nil {
			return nil, err
		}
		return p.Issue(Data{corev1.TLSCertKey: old[corev1.TLSCertKey], corev1.TLSPrivateKeyKey: key}, u.Name, nil)
	})
	return PairIn(data), err
}

func (p *Provider) readCertificate(u *streamlinev1.StreamlineUser, policy *access.Policy) (pki.Pair, error) {
	name := names.Credentials(u)
	pair, _, err := p.readPair(secretField, name)
	if err != nil {
		return pair, err
	}
	loaded, _ := pair.Load() // readPair has loaded it once already.
	p.noteChangeAt(loaded.Leaf.NotBefore)
	p.noteChangeAt(loaded.Leaf.NotAfter)
	if subject := loaded.Leaf.Subject.CommonName; subject != u.Name {
		return pair, fmt.Errorf("%s: the certificate in the Secret %s has the common name %q, and not the user's",
			secretField, name, subject)
	}
	authorities := pki.CertPool(policy.TLS.ClientAuthorities)
	if err := pki.Verify(loaded.Certificate, authorities, x509.ExtKeyUsageClientAuth, p.Now); err != nil {
		return pair, fmt.Errorf("%s: the cluster's spec.tls.caSecretName does not vouch for the Secret %s: %w",
			secretField, name, err)
	}
	return pair, nil
}
