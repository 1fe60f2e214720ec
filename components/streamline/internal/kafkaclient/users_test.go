package kafkaclient

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

var (
	allowRead = access.NewRule("topic", "orders", "prefixed", "read", "allow")
	denyRead  = access.NewRule("topic", "orders-secret", "literal", "read", "deny")
)

func TestUsersAreReadBackAsTheyWereWritten(t *testing.T) {
	_, endpoint := startFake(t)
	client, _ := connect(t, endpoint)
	applyAndRead := func(changes access.UserChanges) access.ActualUsers {
		require.NoError(t, client.ApplyUserChanges(t.Context(), changes))
		actual, err := client.ReadUsers(t.Context())
		require.NoError(t, err)
		return actual
	}
	desired := access.DesiredUsers{"app": {
		Method: access.Scram256, Password: []byte("secret"), Salt: []byte("0123456789abcdef"),
		Permissions: access.Permissions{Rules: []access.Rule{allowRead, denyRead}, Quotas: access.Quotas{Produce: 1024}},
	}}

	actual := applyAndRead(desired.Diff(access.ActualUsers{}, nil))
	assert.Equal(t, []access.Method{access.Scram256}, actual.Passwords["app"])
	assert.ElementsMatch(t, []access.Rule{allowRead, denyRead}, actual.Rules["app"])
	assert.Equal(t, access.Quotas{Produce: 1024}, actual.Quotas["app"])

	actual = applyAndRead(access.DesiredUsers{}.Diff(actual, nil))
	assert.False(t, actual.HasUser("app"))
}

func TestDenialsAreAddedFirstAndRemovedLastEvenAfterARefusal(t *testing.T) {
	fake, endpoint := startFake(t)
	steps := make(chan string, 10)
	fake.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		switch r := request.(type) {
		case *kmsg.CreateACLsRequest:
			steps <- "add " + r.Creations[0].PermissionType.String()
			results := []kmsg.CreateACLsResponseResult{{ErrorCode: kerr.InvalidRequest.Code, ErrorMessage: new("bad name")}}
			return &kmsg.CreateACLsResponse{Version: r.Version, Results: results}, nil, true
		case *kmsg.DeleteACLsRequest:
			steps <- "remove " + r.Filters[0].PermissionType.String()
		}
		return nil, nil, false
	})
	client, requests := connect(t, endpoint)

	rules := map[string][]access.Rule{"app": {allowRead, denyRead}}
	err := client.ApplyUserChanges(t.Context(), access.UserChanges{AddedRules: rules, RemovedRules: rules})
	require.EqualError(t, err, "INVALID_REQUEST: bad name")
	assert.True(t, IsRefusal(err))
	require.Len(t, steps, 4)
	assert.Equal(t, []string{"add DENY", "add ALLOW", "remove ALLOW", "remove DENY"}, []string{<-steps, <-steps, <-steps, <-steps})
	assert.Equal(t, 4, *requests)
}
