package kafka

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/conditions"
)

func (p plan) EnsureCredentials(in credentials.Inputs) credentials.Result {
	// Pods can outlive their StatefulSet, and a new pod must still be able to talk to them.
	in.Applied = cmp.Or(in.Applied, cmp.Or(p.observed.PodPolicies()...),
		cmp.Or(p.observed.controllers().PodPolicies()...))
	provider := credentials.NewProvider(in)
	provider.KeepsTwoPasswords = true
	policy, state := provider.EnsureListener(listenerNeeds(in.Cluster))
	if policy == nil {
		return credentials.Result{State: state}
	}
	peers, err := ensurePeers(provider, p.observed.allHaveTemplatePeers())
	if err != nil {
		return credentials.Result{State: credentials.StateOf(streamlinev1.ReasonInvalidSecret, err)}
	}
	policy.Peers = peers
	if policy.Authentication && policy.TLS != nil {
		policy.CertificatePort = certificatePort
	}
	var listenerStates map[string]conditions.State
	policy.Listeners, listenerStates = provider.EnsureFurtherListeners(p.size.Target, listenerNeeds(in.Cluster))
	logins := provider.EnsureLogins(policy)

	result := credentials.Result{
		Policy: policy, State: state, ListenerStates: listenerStates, NextChange: provider.NextChange(),
		Users: map[string]credentials.User{}, LiveUsers: access.DesiredUsers{},
	}
	for _, u := range logins {
		name := names.Username(u.StreamlineUser)
		user, live := planUser(u, policy, in.Grants)
		result.Users[name], result.LiveUsers[name] = user, live
		if account := plainAccount(u, live, in.Applied, policy); account != nil {
			policy.Accounts = append(policy.Accounts, *account)
		}
	}
	result.LiveUsers.AddPlaceholders(peers.Identity.Key)
	slices.SortFunc(policy.Accounts, func(a, b access.Account) int { return cmp.Compare(a.Name, b.Name) })
	return result
}

func listenerNeeds(c *engine.Cluster) credentials.ListenerNeeds {
	hosts := []string{names.Host(c)}
	for id := range askedBrokers(c.Spec.Replicas) {
		hosts = append(hosts, names.PodHost(c, id))
	}
	return credentials.ListenerNeeds{
		PodHosts: "*." + names.Domain(c), AdvertisedHosts: hosts, TrustsOwnAuthority: true,
		CheckKey: func(pair pki.Pair) error {
			_, err := pair.ForJava()
			return err
		},
		// The brokers do not use this certificate among themselves, so a bad one would not stop the rolling restart.
		KeepsGoodCertificate: true,
	}
}

// ensurePeers returns the certificate that the brokers and the controller show each other. If its Secret was deleted,
// the Secret comes back with the certificate that the pods have.
func ensurePeers(provider *credentials.Provider, allHaveApplied bool) (*access.Peers, error) {
	var applied *access.Peers
	if provider.Applied != nil {
		applied = provider.Applied.Peers
	}
	c := provider.Cluster
	data, err := provider.Secrets.Ensure(c, names.Admin(c), func(old credentials.Data) (credentials.Data, error) {
		pair := credentials.PairIn(old)
		if applied != nil && provider.Secrets.Get(names.Admin(c)) == nil {
			pair = applied.Identity
		}
		return provider.DataOf(pki.EnsurePeerCertificate(pair, access.AdminUser, peerHosts(c), provider.Now))
	})
	if err != nil {
		return nil, err
	}
	identity := credentials.PairIn(data)
	identity.Certificate = pki.OnlyCertificates(identity.Certificate)
	return applied.NextRotationStep(identity, allHaveApplied), nil
}

// allHaveTemplatePeers reports whether every broker runs, with the peer certificates that the next pod would get.
func (o observed) allHaveTemplatePeers() bool {
	if o.TemplatePolicy == nil || len(o.readyBrokers()) < int(o.podCount()) || !o.controllersHaveTemplatePeers() {
		return false
	}
	return !slices.ContainsFunc(o.PodPolicies(), func(policy *access.Policy) bool {
		return policy == nil || !reflect.DeepEqual(policy.Peers, o.TemplatePolicy.Peers)
	})
}

// planUser returns what the user controller is told about a user, and what the worker gives Kafka for it.
func planUser(
	u credentials.UserLogin, policy *access.Policy, grants tenancy.Grants,
) (credentials.User, access.DesiredUser) {
	user, name := credentials.NewUser(u), names.Username(u.StreamlineUser)
	user.HasLogin = u.Err == nil
	if u.Err != nil {
		user.Fault = credentials.StateOf(streamlinev1.ReasonInvalidCredentials, u.Err)
	}
	asked, rulesErr := grants.RightsOf(u.StreamlineUser)
	rules := asked.Rules
	user.Fault = user.Fault.Worst(asked.Refusal)
	if rulesErr != nil {
		user.Fault = conditions.Stalled(common.ReasonInvalidSpec, "%v", rulesErr)
	}
	if !policy.AuthenticatesUsersOf(access.MethodOf(u.Spec.Authentication.Type)) {
		user.Login = access.Login{Name: name, Identity: u.Login.Identity}
		user.Shortfall = credentials.WithoutAuthentication(u, policy, len(rules) > 0)
		keeps := !policy.HasLogins() || common.IsPaused(u) // A listener may take the login that the user had before.
		return user, access.DesiredUser{KeepLogin: keeps, KeepPermissions: keeps}
	}

	rights, unenforced := enforcedRights(rules, access.QuotasOf(u.Spec))
	user.Login = u.Login
	user.Account = &access.Account{Name: name, Rules: rights.Rules, Quotas: rights.Quotas}
	user.Shortfall = credentials.CheckConnectionFiles(u, u.Login).Worst(credentials.NotEnforced(unenforced))
	live := access.DesiredUser{
		Method:          cmp.Or(u.Login.Method, access.MethodOf(u.Spec.Authentication.Type)),
		Permissions:     rights,
		Scope:           asked.Scope,
		KeepLogin:       u.Err != nil || common.IsPaused(u),
		KeepPermissions: rulesErr != nil || common.IsPaused(u),
	}
	if u.Login.Method.IsScram() {
		salt := sha256.Sum256([]byte(u.UID))
		live.Password, live.PreviousPassword, live.Salt = u.Login.Password, u.Rotation.Previous, salt[:16]
	}
	// Whatever Kafka has under the name of a tenant's new user is an earlier user's, which must not get these rights.
	if u.Err != nil && asked.Scope != nil && u.Status.Username == "" {
		return user, access.DesiredUser{}
	}
	return user, live
}

// enforcedRights returns the rights to give Kafka, and names the parts of them that it will not enforce.
func enforcedRights(rules []access.Rule, quotas access.Quotas) (rights access.Permissions, unenforced []string) {
	for _, rule := range rules {
		if rule.Resource == "cluster" && rule.Operation == "delete" {
			unenforced = append(unenforced, fmt.Sprintf("%s (Kafka checks that on the topic)", rule))
		}
	}
	if quotas.Requests != 0 || quotas.Connections != 0 {
		unenforced = append(unenforced, "spec.quotas.requestRate and connectionRate (Kafka counts neither for a user)")
	}
	quotas.Requests, quotas.Connections = 0, 0
	return access.Permissions{Rules: rules, Quotas: quotas}, unenforced
}

// plainAccount returns a user's account in the pods' policy, or nil. Only a user of PLAIN has one, since Kafka reads
// those passwords from its file.
func plainAccount(u credentials.UserLogin, live access.DesiredUser, applied, policy *access.Policy) *access.Account {
	switch {
	case names.RefOfUser(u.StreamlineUser).IsTenant():
	case live.KeepLogin && policy.Takes(access.Plain):
		return credentials.AppliedAccount(u.Name, applied, policy)
	case !live.KeepLogin && live.Method == access.Plain:
		return &access.Account{Name: u.Name, Method: access.Plain, Password: u.Login.Password}
	}
	return nil
}
