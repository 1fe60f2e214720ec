package streamline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/conditions"
)

// accountBudget is the room for users in the config Secret. That Secret holds at most 1 MiB, certificates included.
const accountBudget = 900 << 10

// PrefixUse admits no tenant, since this broker cannot keep tenants apart.
func (supervisor) PrefixUse(string) tenancy.Use { return tenancy.UseUnknown }

func (supervisor) EnsureCredentials(in credentials.Inputs) credentials.Result {
	provider := credentials.NewProvider(in)
	policy, state := provider.EnsureListener(credentials.ListenerNeeds{
		PodHosts: names.PodHost(in.Cluster, 0), AdvertisedHosts: []string{names.Host(in.Cluster)},
	})
	if policy == nil {
		return credentials.Result{State: state}
	}
	seed, err := ensureAdmin(provider, policy)
	if err != nil {
		return credentials.Result{State: credentials.StateOf(streamlinev1.ReasonInvalidSecret, err)}
	}
	logins := provider.EnsureLogins(policy)

	users, userAccounts := accountPlanner{policy: policy, applied: in.Applied, seed: seed}.plan(logins)
	policy.Accounts = append(policy.Accounts, userAccounts...)
	slices.SortFunc(policy.Accounts, func(a, b access.Account) int { return cmp.Compare(a.Name, b.Name) })
	return credentials.Result{Policy: policy, State: state, Users: users, NextChange: provider.NextChange()}
}

// ensureAdmin puts the controller's own login in a policy, and returns the seed of the users' salts. A pod keeps the
// login that it started with, so the loss of the admin Secret locks nobody out.
func ensureAdmin(provider *credentials.Provider, policy *access.Policy) (seed []byte, err error) {
	if !policy.RequiresCredentials() {
		return nil, nil
	}
	secret := names.Admin(provider.Cluster)
	renew := func(old credentials.Data) (data credentials.Data, err error) {
		data = credentials.Data{}
		if policy.IsMutual() {
			if data, err = provider.Issue(old, access.AdminUser, nil); err != nil {
				return nil, err
			}
		}
		data["password"] = credentials.OrRandom(old["password"])
		data["seed"] = credentials.OrRandom(old["seed"])
		return data, nil
	}
	data, err := provider.Secrets.Ensure(provider.Cluster, secret, renew)
	if err != nil {
		return nil, err
	}
	login, account := access.Login{Name: access.AdminUser}, access.Account{Name: access.AdminUser}
	if policy.Authentication {
		login.Method, login.Password = access.Scram512, data["password"]
		if account, err = access.NewAccount(login, data["seed"]); err != nil {
			return nil, fmt.Errorf("the Secret %s: %w", secret, err)
		}
	}
	if policy.IsMutual() {
		login.Identity = credentials.PairIn(data)
		account.Pin = pki.Pin(login.Identity.Leaf())
	}
	policy.Admin, policy.Accounts = login, []access.Account{account}
	return data["seed"], nil
}

// accountPlanner computes the accounts that the broker starts with. It changes nothing.
type accountPlanner struct {
	// policy has the new listener. applied is the policy in the live pod template, or nil.
	policy, applied *access.Policy
	seed            []byte
}

// plan lets each user keep the room that it has in the Secret. The rest of the budget goes to the users in their order.
func (p accountPlanner) plan(logins []credentials.UserLogin) (map[string]credentials.User, []access.Account) {
	left := accountBudget
	for _, u := range logins {
		left -= p.size(p.appliedAccount(u))
	}
	users := map[string]credentials.User{}
	var accounts []access.Account
	for _, u := range logins {
		user, applied := p.planUser(u), p.appliedAccount(u)
		switch growth := p.size(user.Account) - p.size(applied); {
		case common.IsPaused(u) && !equality.Semantic.DeepEqual(user.Account, applied):
			user.Account, user.HasLogin = applied, false
			user.Fault = user.Fault.Worst(conditions.HeldByPause())
		case growth > max(left, 0):
			user.Account, user.HasLogin = applied, false
			user.Fault = conditions.Stalled(streamlinev1.ReasonTooManyRules,
				"the cluster's users and ACLs would not fit the one Secret that holds them; use fewer, such as by prefixes")
		default:
			left -= growth
		}
		users[u.Name] = user
		if user.Account != nil {
			accounts = append(accounts, *user.Account)
		}
	}
	return users, accounts
}

func (p accountPlanner) appliedAccount(u credentials.UserLogin) *access.Account {
	return credentials.AppliedAccount(u.Name, p.applied, p.policy)
}

// size returns the bytes that an account takes in the config Secret.
func (p accountPlanner) size(account *access.Account) (size int) {
	if account == nil {
		return 0
	}
	// If either of these failed, so would the writing of the real files, which reports the error.
	encoded, _ := json.Marshal(account)
	files, _ := configFiles(&access.Policy{Authentication: p.policy.Authentication, Accounts: []access.Account{*account}})
	for _, content := range files {
		size += len(content)
	}
	return size + len(encoded)
}

// planUser treats a user's credentials and its ACLs apart, so that a fault in one holds back no change to the other.
func (p accountPlanner) planUser(u credentials.UserLogin) credentials.User {
	user, applied := credentials.NewUser(u), p.appliedAccount(u)
	login, account, err := p.newAccount(u)
	user.Login, user.Account, user.HasLogin = login, account, err == nil
	if err != nil {
		user.Fault = credentials.StateOf(streamlinev1.ReasonInvalidCredentials, err)
		if applied != nil {
			user.Account = new(*applied)
		}
	}

	asked, err := access.RulesOf(u.Spec)
	rules, unenforced := brokerRules(asked)
	if err != nil {
		user.Fault = conditions.Stalled(common.ReasonInvalidSpec, "%v", err)
		if applied == nil {
			user.Account, user.HasLogin = nil, false
			return user
		}
		rules = applied.Rules
	}

	shortfall := credentials.NotEnforced(unenforced)
	if !p.policy.Authentication {
		shortfall = credentials.WithoutAuthentication(u, p.policy, len(asked) > 0)
	}
	user.Shortfall = credentials.CheckConnectionFiles(u, user.Login).Worst(shortfall)
	if p.policy.Authentication && user.Account != nil {
		user.Account.Rules, user.Account.Quotas = rules, access.QuotasOf(u.Spec)
	}
	return user
}

// newAccount returns the login that a user's applications get, and the account that lets that login in. The account has
// no rights yet, and is nil if the listener needs none.
func (p accountPlanner) newAccount(u credentials.UserLogin) (access.Login, *access.Account, error) {
	if u.Err != nil {
		return access.Login{}, nil, u.Err
	}
	login, account := u.Login, access.Account{Name: u.Name}
	if p.policy.Authentication {
		var err error
		if account, err = access.NewAccount(login, p.seed); err != nil {
			return access.Login{}, nil, err
		}
	} else {
		login.Method, login.Password = "", nil
	}
	// A given certificate is not pinned. Its authority vouches for it, so its renewal restarts nothing.
	isGiven := u.Login.Method == access.Certificate && u.Source == streamlinev1.Referenced
	if leaf := login.Identity.Leaf(); leaf != nil && !isGiven {
		account.Pin = pki.Pin(leaf)
	}
	if !p.policy.Authentication && (account.Pin == "" || !p.policy.IsMutual()) {
		return login, nil, nil
	}
	return login, &account, nil
}
