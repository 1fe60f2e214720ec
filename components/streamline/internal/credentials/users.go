package credentials

import (
	"cmp"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// accountBudget leaves room for certificates in the pods' Secret, which holds at most 1 MiB.
	accountBudget = 900 << 10
	// A login has to fit what the sidecar reads from a stranger.
	longestPassword = 4096

	secretField = "spec.authentication.credentials.secretRef"
)

// Standing is what became of one generation of a user.
type Standing struct {
	UID        types.UID
	Generation int64
	// Fault, unless it is ready, says why the policy does not have the user as specified.
	Fault conditions.State
	// Shortfall says what the policy has, and the broker will not enforce or a client cannot use.
	Shortfall conditions.State
	// Account is nil if the listener has no use for one.
	Account *access.Account
	// Login fits Account if HasLogin, which a Fault in the rules alone leaves true.
	Login    access.Login
	HasLogin bool
	// Secret is where the credentials are, and Source who writes it.
	Secret string
	Source streamlinev1.CredentialsSource
}

// users gives the oldest the first call on the budget, after all have kept what they have.
func (r *resolver) users() {
	users := slices.DeleteFunc(slices.Clone(r.Inputs.Users), func(u *streamlinev1.StreamlineUser) bool { return u.DeletionTimestamp != nil })
	slices.SortFunc(users, func(a, b *streamlinev1.StreamlineUser) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	left := accountBudget
	for _, u := range users {
		left -= r.size(r.last(u))
	}
	r.Roster.Users = map[string]Standing{}
	for _, u := range users {
		s, last := r.standing(u), r.last(u)
		switch growth := r.size(s.Account) - r.size(last); {
		case common.IsPaused(u) && !equality.Semantic.DeepEqual(s.Account, last):
			s.Account, s.HasLogin, s.Fault = last, false, s.Fault.Or(conditions.HeldByPause())
		case growth > max(left, 0):
			s.Account, s.HasLogin, s.Fault = last, false, conditions.Stalled(streamlinev1.ReasonTooManyRules, "the cluster's users and ACLs would not fit the one Secret that holds them; use fewer, such as by prefixes")
		default:
			left -= growth
		}
		if r.Roster.Users[u.Name] = s; s.Account != nil {
			r.Policy.Accounts = append(r.Policy.Accounts, *s.Account)
		}
	}
}

// last returns the account that a user has been given, if the listener can still use it.
func (r *resolver) last(u *streamlinev1.StreamlineUser) *access.Account {
	if r.Applied == nil || r.Applied.Authentication != r.Policy.Authentication || !r.Policy.Restricts() {
		return nil
	}
	return r.Applied.Account(u.Name)
}

func (r *resolver) size(account *access.Account) (size int) {
	if account == nil {
		return 0
	}
	// Were either to fail, so would the writing of the real files.
	encoded, _ := json.Marshal(account)
	files, _ := r.engine.Files(&access.Policy{Authentication: r.Policy.Authentication, Accounts: []access.Account{*account}})
	for _, content := range files {
		size += len(content)
	}
	return size + len(encoded)
}

func (r *resolver) blankStanding(u *streamlinev1.StreamlineUser) Standing {
	s := Standing{UID: u.UID, Generation: u.Generation, Secret: names.Credentials(u), Source: streamlinev1.Generated}
	if r.isReferred(u) {
		s.Source = streamlinev1.Referenced
	}
	return s
}

func notEnforced(parts []string) conditions.State {
	return conditions.Stalled(streamlinev1.ReasonNotSupported, "the broker does not enforce: %s", conditions.List(parts))
}

// standing takes the credentials and the rights apart, so that a fault in one holds back no change to the other.
func (r *resolver) standing(u *streamlinev1.StreamlineUser) Standing {
	s, last := r.blankStanding(u), r.last(u)
	var err error
	s.Login, s.Account, err = r.credentials(u)
	if s.HasLogin = err == nil; err != nil {
		if s.Fault = stateOf("InvalidCredentials", err); last != nil {
			s.Account = new(*last)
		}
	}
	asked, err := access.RulesOf(u.Spec)
	rules, unenforced := r.engine.Rules(asked)
	if err != nil {
		if s.Fault = conditions.Stalled(common.ReasonInvalidSpec, "%v", err); last == nil {
			s.Account, s.HasLogin = nil, false
			return s
		}
		rules = last.Rules
	}
	if !r.Policy.Authentication {
		s.Shortfall = r.unchecked(u, len(asked) > 0)
	} else if len(unenforced) > 0 {
		s.Shortfall = notEnforced(unenforced)
	}
	s.Shortfall = unusableFile(u, s.Login).Or(s.Shortfall)
	if r.Policy.Authentication && s.Account != nil {
		s.Account.Rules, s.Account.Quotas = rules, access.QuotasOf(u.Spec)
	}
	return s
}

// unchecked names the parts of a user that mean nothing on a cluster with no authentication.
func (r *resolver) unchecked(u *streamlinev1.StreamlineUser, hasRules bool) conditions.State {
	var parts []string
	if access.MethodOf(u.Spec.Authentication.Type) != access.Certificate || !r.Policy.IsMutual() {
		parts = append(parts, "spec.authentication")
	}
	if hasRules {
		parts = append(parts, "the ACLs")
	}
	if access.QuotasOf(u.Spec) != (access.Quotas{}) {
		parts = append(parts, "spec.quotas")
	}
	if len(parts) == 0 {
		return conditions.State{}
	}
	return conditions.Stalled(streamlinev1.ReasonAuthenticationDisabled, "the cluster %s does not have spec.authentication.enabled, so it does not enforce: %s", r.Cluster.Name, conditions.List(parts))
}
