package credentials

import (
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

// User is what the brokers are given for one generation of a StreamlineUser.
type User struct {
	// Resource, UID and Generation identify the StreamlineUser.
	Resource   types.NamespacedName
	UID        types.UID
	Generation int64
	// Fault, unless it is ready, says why the brokers are not given the user as specified.
	Fault conditions.State
	// Shortfall says what the brokers are given and will not enforce, or what a client cannot use.
	Shortfall conditions.State
	// Account is nil if the brokers need none for this user.
	Account *access.Account
	// HasLogin means that Login fits Account. A Fault in the ACLs alone leaves it true.
	HasLogin bool
	Login    access.Login
	Rotation Rotation
	// Secret is the name of the Secret with the credentials, and Source says who writes it.
	Secret string
	Source streamlinev1.CredentialsSource
}

// NewUser returns the part of a User that depends on no engine.
func NewUser(u UserLogin) User {
	user := User{
		Resource: types.NamespacedName{Namespace: u.Namespace, Name: u.Name}, UID: u.UID, Generation: u.Generation,
		Secret: names.Credentials(u.StreamlineUser), Source: u.Source, Rotation: u.Rotation,
	}
	if u.Refusal != nil {
		user.Fault = conditions.Stalled(common.ReasonInvalidSpec, "%v", u.Refusal)
	}
	return user
}

// AppliedAccount returns the account that a user has in the applied policy, if the new policy can still use it. applied
// may be nil.
func AppliedAccount(name string, applied, policy *access.Policy) *access.Account {
	if applied == nil || applied.HasLogins() != policy.HasLogins() || !policy.ChecksCredentials() {
		return nil
	}
	return applied.Account(name)
}

// NotEnforced is the shortfall for the parts of a user that the broker ignores. It is ready if there are none.
func NotEnforced(parts []string) conditions.State {
	if len(parts) == 0 {
		return conditions.State{}
	}
	return conditions.Stalled(streamlinev1.ReasonNotSupported, "the broker does not enforce: %s",
		conditions.JoinItems(parts))
}

// WithoutAuthentication is the shortfall for the parts of a user that mean nothing under a policy with no
// authentication. It is ready if there are none.
func WithoutAuthentication(u UserLogin, policy *access.Policy, hasRules bool) conditions.State {
	var parts []string
	if access.MethodOf(u.Spec.Authentication.Type) != access.Certificate || !policy.IsMutual() {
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
	return conditions.Stalled(streamlinev1.ReasonAuthenticationDisabled,
		"the cluster %s does not have spec.authentication.enabled, so it does not enforce: %s",
		u.Spec.ClusterRef, conditions.JoinItems(parts))
}

// CheckConnectionFiles is stalled if a file of a user's connection Secret cannot hold a login. The broker is given the
// login all the same, since other clients may be using it.
func CheckConnectionFiles(u UserLogin, login access.Login) conditions.State {
	secret := names.Credentials(u.StreamlineUser)
	if flaw := access.PasswordProblem(string(login.Password)); flaw != "" {
		return conditions.Stalled(streamlinev1.ReasonUnusableCredentials,
			"%s: the password in the Secret %s %s", secretField, secret, flaw)
	}
	if login.Method == access.Certificate && len(login.Identity.Key) > 0 {
		if _, err := login.Identity.ForJava(); err != nil {
			return conditions.Stalled(streamlinev1.ReasonUnusableCredentials,
				"%s: client.properties cannot use the Secret %s: %v; issue it with another key", secretField, secret, err)
		}
	}
	return conditions.State{}
}
