package access

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// Listener is one of Kafka's listeners for clients, beside the main one that the rest of a Policy describes.
type Listener struct {
	Name string `json:"name"`
	// PodPort is the port on which the broker listens.
	PodPort int32 `json:"podPort"`
	// IsOutside means that the listener is for clients outside the Kubernetes cluster.
	IsOutside bool `json:"outside,omitempty"`
	// BootstrapHost and Port are the address to which clients connect first.
	BootstrapHost string `json:"bootstrapHost"`
	Port          int32  `json:"port"`
	// Host is the brokers' host name, in which streamlinev1.BrokerPlaceholder stands for a broker's number.
	Host string `json:"host"`
	// HasPortPerBroker means that the brokers have the ports that follow Port. Otherwise they all have Port.
	HasPortPerBroker bool                                `json:"portPerBroker,omitempty"`
	Authentication   streamlinev1.ListenerAuthentication `json:"authentication"`
	// TLS is nil if the listener uses plain text.
	TLS *TLS `json:"tls,omitempty"`
}

// Bootstrap returns the address to which clients connect first.
func (l Listener) Bootstrap() string { return fmt.Sprintf("%s:%d", l.BootstrapHost, l.Port) }

// BrokerHost returns the host name that a broker advertises.
func (l Listener) BrokerHost(broker int32) string {
	return strings.ReplaceAll(l.Host, streamlinev1.BrokerPlaceholder, strconv.Itoa(int(broker)))
}

// BrokerPort returns the port that a broker advertises.
func (l Listener) BrokerPort(broker int32) int32 {
	if l.HasPortPerBroker {
		return l.Port + 1 + broker
	}
	return l.Port
}

// HasLogins reports whether the listener knows its clients as users.
func (l Listener) HasLogins() bool { return l.Authentication != streamlinev1.AuthenticationNone }

// RequiresCredentials reports whether every client needs a login or a certificate.
func (l Listener) RequiresCredentials() bool { return l.HasLogins() || l.TLS != nil && l.TLS.Mutual }

// Takes reports whether a user can log in on the listener by a method.
func (l Listener) Takes(method Method) bool {
	switch method {
	case Certificate:
		return l.Authentication == streamlinev1.AuthenticationCertificate
	case Plain:
		return l.Authentication == streamlinev1.AuthenticationPassword && l.TLS != nil
	case Scram256, Scram512:
		return l.Authentication == streamlinev1.AuthenticationPassword
	}
	return false
}

// Counterpart returns the policy's listener that a client could use in place of l, or nil. The two may differ in their
// certificates. p may be nil.
func (p *Policy) Counterpart(l Listener) *Listener {
	if p == nil {
		return nil
	}
	for i, other := range p.Listeners {
		hasSameProtocol := (other.TLS == nil) == (l.TLS == nil)
		other.TLS = l.TLS
		if hasSameProtocol && other == l {
			return &p.Listeners[i]
		}
	}
	return nil
}

// HasLogins reports whether any listener knows its clients as users.
func (p *Policy) HasLogins() bool {
	return p.Authentication || slices.ContainsFunc(p.Listeners, Listener.HasLogins)
}

// ChecksCredentials reports whether any listener asks for a login or a certificate.
func (p *Policy) ChecksCredentials() bool { return p.HasLogins() || p.IsMutual() }

// AuthenticatesUsersOf reports whether the users of a method are meant to log in, so that their rights are enforced.
func (p *Policy) AuthenticatesUsersOf(method Method) bool { return p.Authentication || p.Takes(method) }

// Takes reports whether a user can log in by a method on any listener.
func (p *Policy) Takes(method Method) bool {
	return p.mainTakes(method) || p.listenerFor(method) != nil
}

// LacksTLSFor reports whether a method needs TLS, and no listener can give it that.
func (p *Policy) LacksTLSFor(method Method) bool {
	return (method == Plain || method == Certificate) && p.TLS == nil && !p.Takes(method)
}

func (p *Policy) mainTakes(method Method) bool {
	return p.Authentication && (p.TLS != nil || method != Plain && method != Certificate)
}

func (p *Policy) listenerFor(method Method) *Listener {
	if i := slices.IndexFunc(p.Listeners, func(l Listener) bool { return l.Takes(method) }); i >= 0 {
		return &p.Listeners[i]
	}
	return nil
}

// LoginPort returns the pod's port that checks a login, and the TLS on that port, which may be nil. If no listener asks
// for that login, they are the main listener's.
func (p *Policy) LoginPort(login Login) (int32, *TLS) {
	if l := p.listenerFor(login.Method); l != nil && !p.mainTakes(login.Method) {
		return l.PodPort, l.TLS
	}
	return p.PortFor(login), p.TLS
}

// CertificateAuthorities returns the CA certificates that verify a user's certificate.
func (p *Policy) CertificateAuthorities() []byte {
	if _, tls := p.LoginPort(Login{Method: Certificate}); tls != nil {
		return tls.ClientAuthorities
	}
	return nil
}

// IsOpenOn reports whether a pod's port serves clients that have neither a login nor a certificate.
func (p *Policy) IsOpenOn(port int32) bool {
	isOpen := func(l Listener) bool { return l.PodPort == port && !l.RequiresCredentials() }
	return p.Port == port && !p.RequiresCredentials() || slices.ContainsFunc(p.Listeners, isOpen)
}

// ServedBy returns a copy of a policy with only the listeners that all the running policies have too. A client fails on
// a partition whose leader lacks its listener, so only these may be given to clients. Each of them has the authorities
// of all its running certificates. A running policy that is nil is not known, and does not count.
func (p *Policy) ServedBy(running []*Policy) *Policy {
	served := *p
	served.Listeners = nil
	for _, l := range p.Listeners {
		if l.IsInAll(running) {
			served.Listeners = append(served.Listeners, l.trusting(running))
		}
	}
	return &served
}

// IsInAll reports whether each running policy has a counterpart of l. A policy that is nil does not count.
func (l Listener) IsInAll(running []*Policy) bool {
	return !slices.ContainsFunc(running, func(other *Policy) bool { return other != nil && other.Counterpart(l) == nil })
}

func (l Listener) trusting(running []*Policy) Listener {
	if l.TLS == nil {
		return l
	}
	tls := *l.TLS
	for _, policy := range running {
		if other := policy.Counterpart(l); other != nil && !bytes.Contains(tls.Authorities, other.TLS.Authorities) {
			tls.Authorities = slices.Concat(tls.Authorities, other.TLS.Authorities)
		}
	}
	l.TLS = &tls
	return l
}

// ConnectionFiles returns the data of a connection Secret, for every listener that its user can use. main is the user's
// connection to the main listener. The keys of any other listener start with its name.
func (p *Policy) ConnectionFiles(main Connection) map[string][]byte {
	files := map[string][]byte{}
	switch {
	case !p.Authentication:
		files = main.withoutLogin().Files()
	case p.mainTakes(main.Login.Method):
		files = main.Files()
	}
	for _, l := range p.Listeners {
		maps.Copy(files, l.connectionFiles(main))
	}
	return files
}

func (l Listener) connectionFiles(c Connection) map[string][]byte {
	c.Address, c.keyPrefix, c.TLS, c.Authorities = l.Bootstrap(), l.Name+".", l.TLS != nil, nil
	if c.TLS {
		c.Authorities = l.TLS.Authorities
	}
	if !l.HasLogins() {
		c = c.withoutLogin()
	} else if !l.Takes(c.Login.Method) {
		return nil
	}
	files := map[string][]byte{}
	for key, content := range c.Files() {
		files[c.keyPrefix+key] = content
	}
	return files
}

// withoutLogin keeps the client's certificate on a connection with TLS, since mutual TLS may ask for it.
func (c Connection) withoutLogin() Connection {
	c.Login = Login{Name: c.Login.Name, Identity: c.Login.Identity}
	if !c.TLS {
		c.Login.Identity = pki.Pair{}
	}
	return c
}

// secretValue returns a value that is the same for each listener of a connection Secret, or "" if none of them has it.
func secretValue(files map[string][]byte, key string) string {
	if value, isForMain := files[key]; isForMain {
		return string(value)
	}
	for name, value := range files {
		if _, rest, _ := strings.Cut(name, "."); rest == key {
			return string(value)
		}
	}
	return ""
}
