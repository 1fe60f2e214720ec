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
	"kingpost.io/kingpost/pkg/conditions"
)

// login returns how a user gets in.
func (r *resolver) login(u *streamlinev1.StreamlineUser) (login access.Login, err error) {
	login = access.Login{Name: u.Name, Method: access.MethodOf(u.Spec.Authentication.Type)}
	switch {
	case r.Policy.TLS == nil && (login.Method == access.Plain || login.Method == access.Certificate):
		err = fmt.Errorf("spec.authentication.type: %s needs a cluster with spec.tls.enabled", u.Spec.Authentication.Type)
	case login.Method == access.Certificate && u.Spec.Authentication.Credentials.Key != "":
		err = errors.New("spec.authentication.credentials.key is for a password, and this user has a certificate")
	case login.Method == access.Certificate && r.isReferred(u):
		login.Identity, err = r.givenIdentity(u)
	case login.Method == access.Certificate:
		login.Identity, err = r.identity(u, names.Credentials(u))
	default:
		if login.Password, err = r.password(u); err == nil && r.Policy.IsMutual() {
			login.Identity, err = r.identity(u, names.Certificate(u))
		}
	}
	if err != nil {
		return access.Login{}, err
	}
	return login, nil
}

// credentials returns a user's login, and the account that lets it in, with no rights yet.
func (r *resolver) credentials(u *streamlinev1.StreamlineUser) (login access.Login, account *access.Account, err error) {
	if login, err = r.login(u); err != nil {
		return login, nil, err
	}
	// The authority of a given certificate vouches for it, so a renewal restarts nothing.
	pinned := login.Method != access.Certificate || !r.isReferred(u)
	account = &access.Account{Name: u.Name}
	if !r.Policy.Authentication {
		login.Method, login.Password = "", nil
	} else if *account, err = access.NewAccount(login, r.seed); err != nil {
		return access.Login{}, nil, err
	}
	if leaf := login.Identity.Leaf(); leaf != nil && pinned {
		account.Pin = pki.Pin(leaf)
	}
	if !r.Policy.Authentication && (account.Pin == "" || !r.Policy.IsMutual()) {
		account = nil
	}
	return login, account, nil
}

// isReferred reports whether the credentials are somebody else's to write. Naming the default Secret leaves that open.
func (r *resolver) isReferred(u *streamlinev1.StreamlineUser) bool {
	name := string(u.Spec.Authentication.Credentials.SecretRef)
	if name != names.DefaultCredentials(u) {
		return name != ""
	}
	if secret := r.Secrets.Get(name); secret != nil {
		return !r.Secrets.Owns(u, secret)
	}
	return u.Status.CredentialsSecret == name && u.Status.CredentialsSource == streamlinev1.Referenced // Its owner may be replacing it.
}

func (r *resolver) password(u *streamlinev1.StreamlineUser) (password []byte, err error) {
	name, key := names.Credentials(u), cmp.Or(u.Spec.Authentication.Credentials.Key, "password")
	var data Data
	if r.isReferred(u) {
		data, err = r.referred(secretField, name)
	} else {
		data, err = r.Secrets.Keep(u, name, func(old Data) (Data, error) {
			data := Data{"username": []byte(u.Name)}
			kept, err := r.unlessRevoked(u, name, old[key])
			data[key] = random(kept)
			return data, err
		})
	}
	switch password = data[key]; {
	case err != nil:
		return nil, err
	case len(password) == 0:
		return nil, fmt.Errorf("%s: the Secret %s has no password under the key %s", secretField, name, key)
	case len(password) > longestPassword || !utf8.Valid(password) || slices.Contains(password, 0):
		return nil, fmt.Errorf("%s: the password in the Secret %s has to be UTF-8 text of at most %d bytes, with no NUL, "+
			"or no client could send it; store another there, such as its base64", secretField, name, longestPassword)
	}
	return password, nil
}

// unusableFile is stalled if a file of a user's connection Secret cannot carry its login. The broker is given the login
// all the same, since other clients may be using it.
func unusableFile(u *streamlinev1.StreamlineUser, login access.Login) conditions.State {
	const reason = "UnusableCredentials"
	if flaw := access.PasswordFlaw(string(login.Password)); flaw != "" {
		return conditions.Stalled(reason, "%s: the password in the Secret %s %s", secretField, names.Credentials(u), flaw)
	}
	if login.Method == access.Certificate && len(login.Identity.Key) > 0 {
		if _, err := login.Identity.ForJava(); err != nil {
			return conditions.Stalled(reason, "%s: client.properties cannot use the Secret %s: %v; issue it with another key",
				secretField, names.Credentials(u), err)
		}
	}
	return conditions.State{}
}

func (r *resolver) identity(u *streamlinev1.StreamlineUser, secret string) (pki.Pair, error) {
	data, err := r.Secrets.Keep(u, secret, func(old Data) (Data, error) {
		key, err := r.unlessRevoked(u, secret, old[corev1.TLSPrivateKeyKey])
		if err != nil {
			return nil, err
		}
		return r.issue(Data{corev1.TLSCertKey: old[corev1.TLSCertKey], corev1.TLSPrivateKeyKey: key}, u.Name, nil)
	})
	return pairIn(data), err
}

func (r *resolver) givenIdentity(u *streamlinev1.StreamlineUser) (pki.Pair, error) {
	name := names.Credentials(u)
	data, err := r.referred(secretField, name)
	if err != nil {
		return pki.Pair{}, err
	}
	pair, err := usablePair(secretField, name, data)
	if err != nil {
		return pair, err
	}
	loaded, _ := pair.Load() // usablePair has tried that.
	r.due(loaded.Leaf.NotBefore)
	r.due(loaded.Leaf.NotAfter)
	if subject := loaded.Leaf.Subject.CommonName; subject != u.Name {
		return pair, fmt.Errorf("%s: the certificate in the Secret %s has the common name %q, and not the user's", secretField, name, subject)
	}
	if err := pki.Verify(loaded.Certificate, pki.Pool(r.Policy.TLS.ClientAuthorities), x509.ExtKeyUsageClientAuth, r.Now); err != nil {
		return pair, fmt.Errorf("%s: the cluster's spec.tls.caSecretName does not vouch for the Secret %s: %w", secretField, name, err)
	}
	return pair, nil
}
