package credentials

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/conditions"
)

// peers gives Kafka's brokers and the controller their certificate. A deleted Secret comes back as the pods have it.
func (r *resolver) peers() error {
	var applied *access.Peers
	if r.Applied != nil {
		applied = r.Applied.Peers
	}
	name := names.Admin(r.Cluster)
	data, err := r.Secrets.Keep(r.Cluster, name, func(old Data) (Data, error) {
		pair := pairIn(old)
		if applied != nil && r.Secrets.Get(name) == nil {
			pair = applied.Identity
		}
		return r.store(pki.Peer(pair, access.Admin, "*."+names.Domain(r.Cluster), r.Now))
	})
	r.Policy.Peers = applied.Toward(pki.Pair{Certificate: pki.Certificates(pairIn(data).Certificate), Key: pairIn(data).Key}, r.PeersEverywhere)
	return err
}

// trustOwnAuthority lets in the certificates that Kingpost issues. Kafka cannot be told of single ones.
func (r *resolver) trustOwnAuthority(listener *access.TLS) error {
	if !listener.Mutual && !r.Policy.Authentication {
		return nil
	}
	authority, err := r.ownAuthority()
	listener.ClientAuthorities = slices.Concat(listener.ClientAuthorities, authority.Certificate)
	return err
}

// ledger is users for Kafka, which takes all but the passwords of PLAIN while it runs.
func (r *resolver) ledger() {
	if r.Policy.Authentication && r.Policy.TLS != nil {
		r.Policy.CertificatePort = engine.CertificatePort
	}
	r.Roster.Users, r.Ledger = map[string]Standing{}, access.DesiredUsers{}
	for _, u := range r.Inputs.Users {
		if u.DeletionTimestamp != nil {
			continue
		}
		s, entry := r.entry(u)
		r.Roster.Users[u.Name], r.Ledger[u.Name] = s, entry
		switch last := r.last(u); {
		case entry.KeepLogin && last != nil && r.Policy.TLS != nil:
			r.Policy.Accounts = append(r.Policy.Accounts, *last)
		case !entry.KeepLogin && entry.Method == access.Plain:
			r.Policy.Accounts = append(r.Policy.Accounts, access.Account{Name: u.Name, Method: access.Plain, Password: s.Login.Password})
		}
	}
}

func (r *resolver) entry(u *streamlinev1.StreamlineUser) (Standing, access.DesiredUser) {
	s := r.blankStanding(u)
	login, loginErr := r.login(u)
	if s.HasLogin = loginErr == nil; loginErr != nil {
		s.Fault = stateOf("InvalidCredentials", loginErr)
	}
	asked, rulesErr := access.RulesOf(u.Spec)
	if rulesErr != nil {
		s.Fault = conditions.Stalled(common.ReasonInvalidSpec, "%v", rulesErr)
	}
	if !r.Policy.Authentication {
		s.Login, s.Shortfall = access.Login{Name: u.Name, Identity: login.Identity}, r.unchecked(u, len(asked) > 0)
		return s, access.DesiredUser{KeepLogin: true, KeepRights: true}
	}

	rules, unenforced := r.engine.Rules(asked)
	quotas := access.QuotasOf(u.Spec)
	if cmp.Or(quotas.Requests, quotas.Connections) != 0 {
		unenforced = append(unenforced, "spec.quotas.requestRate and connectionRate (Kafka counts neither for a user)")
	}
	if quotas.Requests, quotas.Connections = 0, 0; len(unenforced) > 0 {
		s.Shortfall = notEnforced(unenforced)
	}
	s.Shortfall = unusableFile(u, login).Or(s.Shortfall)
	s.Login, s.Account = login, &access.Account{Name: u.Name, Rules: rules, Quotas: quotas}
	entry := access.DesiredUser{
		Method: access.MethodOf(u.Spec.Authentication.Type), Rights: access.Rights{Rules: rules, Quotas: quotas},
		KeepLogin: loginErr != nil || common.IsPaused(u), KeepRights: rulesErr != nil || common.IsPaused(u),
	}
	if login.Method == access.Scram256 || login.Method == access.Scram512 {
		salt := sha256.Sum256([]byte(u.UID))
		entry.Password, entry.Salt = login.Password, salt[:16]
	}
	return s, entry
}
