// Package access describes who may use a broker, and for what: listeners, logins, ACLs and quotas. It makes no
// requests.
package access

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// AdminUser is the name of the controller's own user. No StreamlineUser can have this name, because the name of a
// Kubernetes object cannot contain an underscore.
const AdminUser = "kingpost_admin"

// Policy describes a broker pod's listener and users. It is stored as policy.json in the pod's config Secret.
//
// The sidecar reads that file, and so does the controller, to learn what a running pod was given. Either may belong to
// another release than the writer, so fields may only be added, here and in the types below.
type Policy struct {
	// Port is the port for clients.
	Port int32 `json:"port"`
	// AutoCreateTopics lets a client create a topic by asking for it.
	AutoCreateTopics bool `json:"autoCreateTopics,omitempty"`
	// Authentication makes every client log in.
	Authentication bool `json:"authentication,omitempty"`
	// TLS is nil if the listener uses plain text.
	TLS *TLS `json:"tls,omitempty"`
	// Admin is the controller's login.
	Admin Login `json:"admin,omitzero"`
	// Accounts is sorted by name. A Kafka pod gets only the accounts that use PLAIN. The controller writes Kafka's
	// other users to the running cluster, from DesiredUsers.
	Accounts []Account `json:"accounts,omitempty"`
	// Peers is set only for Kafka.
	Peers *Peers `json:"peers,omitempty"`
	// CertificatePort is Kafka's port for users that log in with only a certificate. Kafka cannot accept both such
	// logins and passwords on one port.
	CertificatePort int32 `json:"certificatePort,omitempty"`
	// Listeners holds Kafka's further listeners, sorted by name.
	Listeners []Listener `json:"listeners,omitempty"`
}

// PortFor returns the port on which a login works.
func (p *Policy) PortFor(login Login) int32 {
	if login.Method == Certificate && p.CertificatePort != 0 {
		return p.CertificatePort
	}
	return p.Port
}

// TLS describes the encryption of the listener for clients.
type TLS struct {
	// Server is the certificate that the broker presents.
	Server pki.Pair `json:"server"`
	// Authorities holds the CA certificates that verify Server, if they are known.
	Authorities []byte `json:"authorities,omitempty"`
	// Mutual means that every client needs a certificate.
	Mutual bool `json:"mutual,omitempty"`
	// ClientAuthorities holds the CA certificates that verify a client's certificate, unless an account pins its key.
	ClientAuthorities []byte `json:"clientAuthorities,omitempty"`
}

// AutoCreatesTopics reports whether a cluster lets a client create a topic by asking for it.
func AutoCreatesTopics(spec streamlinev1.StreamlineClusterSpec) bool {
	return ptr.Deref(spec.AutoCreateTopics, !spec.Authentication.Enabled)
}

// IsMutual reports whether every client needs a certificate.
func (p *Policy) IsMutual() bool { return p.TLS != nil && p.TLS.Mutual }

// RequiresCredentials reports whether every client needs a login or a certificate.
func (p *Policy) RequiresCredentials() bool { return p.Authentication || p.IsMutual() }

// SameListener reports whether two policies are equal apart from their accounts. It is false if either is nil.
func SameListener(a, b *Policy) bool {
	if a == nil || b == nil {
		return false
	}
	first, second := *a, *b
	first.Accounts, second.Accounts = nil, nil
	return equality.Semantic.DeepEqual(first, second)
}

// SameForClients is like SameListener, but ignores the differences that a client cannot notice.
func SameForClients(a, b *Policy) bool {
	return SameListener(a.visibleToClients(), b.visibleToClients())
}

func (p *Policy) visibleToClients() *Policy {
	if p == nil {
		return nil
	}
	visible := &Policy{Port: p.Port, Authentication: p.Authentication}
	if p.TLS != nil {
		visible.TLS = &TLS{
			Mutual:            p.TLS.Mutual,
			Authorities:       p.TLS.Authorities,
			ClientAuthorities: p.TLS.ClientAuthorities,
		}
	}
	return visible
}

// Account returns the account with the given name, or nil. p may be nil.
func (p *Policy) Account(name string) *Account {
	if p == nil {
		return nil
	}
	if i := slices.IndexFunc(p.Accounts, func(a Account) bool { return a.Name == name }); i >= 0 {
		return &p.Accounts[i]
	}
	return nil
}

// Method says how a user logs in. It is the name of a SASL mechanism, or Certificate.
type Method string

// These are the ways to log in.
const (
	Scram256    Method = "SCRAM-SHA-256"
	Scram512    Method = "SCRAM-SHA-512"
	Plain       Method = "PLAIN"
	Certificate Method = "certificate"
)

var methodsByAuthenticationType = map[string]Method{
	"scramsha256":   Scram256,
	"scramsha512":   Scram512,
	"plain":         Plain,
	"tlsclientauth": Certificate,
}

// MethodOf returns the method for any spelling of a user's spec.authentication.type.
func MethodOf(authenticationType string) Method {
	return methodsByAuthenticationType[normalize(authenticationType)]
}

// IsScram reports whether the method is one of the two SCRAM mechanisms.
func (m Method) IsScram() bool { return m == Scram256 || m == Scram512 }

// Same returns m. It stands where OtherScram could.
func (m Method) Same() Method { return m }

// OtherScram returns the SCRAM mechanism that m is not.
func (m Method) OtherScram() Method {
	if m == Scram256 {
		return Scram512
	}
	return Scram256
}

// Login holds the credentials of a client.
type Login struct {
	Name string `json:"name,omitempty"`
	// Method is empty if the client does not log in.
	Method   Method `json:"method,omitempty"`
	Password []byte `json:"password,omitempty"`
	// Identity is the client's certificate, if it has one.
	Identity pki.Pair `json:"identity,omitzero"`
}

// UsesSASL reports whether the client logs in with a password.
func (l Login) UsesSASL() bool { return l.Method != "" && l.Method != Certificate }

// Account is what a broker pod knows about a user.
type Account struct {
	Name   string `json:"name"`
	Method Method `json:"method"`
	// Keys are for SCRAM-SHA-256 if that is the method, and otherwise for SCRAM-SHA-512. The sidecar uses SCRAM-SHA-512
	// to log in to the broker on behalf of users of PLAIN and of certificates.
	Keys Keys `json:"keys,omitzero"`
	// ProxyPassword is the password with which the sidecar logs in on behalf of a user with a certificate.
	ProxyPassword string `json:"proxy,omitempty"`
	// Pin identifies the key of the certificate that Kingpost issued to the user. See pki.Pin.
	Pin    string `json:"pin,omitempty"`
	Rules  []Rule `json:"rules,omitempty"`
	Quotas Quotas `json:"quotas,omitzero"`
	// Password is set only for Kafka, which needs the password itself to check a PLAIN login.
	Password []byte `json:"password,omitempty"`
}

// Quotas holds a user's limits per second. Produce and Consume count bytes. Zero means no limit.
type Quotas struct {
	Produce     int64 `json:"produce,omitempty"`
	Consume     int64 `json:"consume,omitempty"`
	Requests    int64 `json:"requests,omitempty"`
	Connections int64 `json:"connections,omitempty"`
}

// QuotasOf returns the quotas in a user's spec.
func QuotasOf(spec streamlinev1.StreamlineUserSpec) Quotas {
	return Quotas{
		Produce:     int64(spec.Quotas.ProducerByteRate),
		Consume:     int64(spec.Quotas.ConsumerByteRate),
		Requests:    int64(spec.Quotas.RequestRate),
		Connections: int64(spec.Quotas.ConnectionRate),
	}
}
