package tenancy_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
)

func TestAPrefixPassesToAnotherNamespaceOnlyIfUnusedOrAssigned(t *testing.T) {
	now := time.Unix(2e9, 0)
	first, recent := &tenancy.Owner{UID: "first", LeftAt: now.Add(-2 * time.Hour)}, &tenancy.Owner{UID: "first"}
	certified := &tenancy.Owner{UID: "first", LeftAt: first.LeftAt, HadCertificates: true}
	for name, c := range map[string]struct {
		selected, assigned string
		owner              *tenancy.Owner
		use                tenancy.Use
		isIdle, isGrantee  bool
		state              tenancy.State
		nextOwner          string
	}{
		"a new tenant":                  {selected: "first", use: tenancy.Unused, state: tenancy.Admitted, nextOwner: "first"},
		"a new tenant with a grant":     {selected: "first", use: tenancy.Unused, isGrantee: true, state: tenancy.Admitted, nextOwner: "first"},
		"no resources":                  {selected: "first", use: tenancy.InUse, isIdle: true, state: tenancy.Idle},
		"no word from the brokers":      {selected: "first", state: tenancy.Waiting},
		"the admin's topics":            {selected: "first", use: tenancy.InUse, state: tenancy.PrefixInUse},
		"the owner, with brokers down":  {selected: "first", owner: first, state: tenancy.Admitted, nextOwner: "first"},
		"withdrawn with topics":         {owner: first, use: tenancy.InUse, state: tenancy.Withdrawn, nextOwner: "first"},
		"withdrawn, with brokers down":  {owner: first, state: tenancy.Withdrawn, nextOwner: "first"},
		"withdrawn with nothing":        {owner: first, use: tenancy.Unused},
		"recreated over topics":         {selected: "second", owner: first, use: tenancy.InUse, state: tenancy.PrefixInUse, nextOwner: "first"},
		"recreated over grants":         {selected: "second", owner: first, use: tenancy.Unused, isGrantee: true, state: tenancy.PrefixInUse, nextOwner: "first"},
		"recreated over certificates":   {selected: "second", owner: certified, use: tenancy.Unused, state: tenancy.PrefixInUse, nextOwner: "first"},
		"recreated over connections":    {selected: "second", owner: recent, use: tenancy.Unused, state: tenancy.PrefixInUse, nextOwner: "first"},
		"recreated over nothing":        {selected: "second", owner: first, use: tenancy.Unused, state: tenancy.Admitted, nextOwner: "second"},
		"assigned":                      {selected: "second", assigned: "second", owner: first, use: tenancy.InUse, state: tenancy.Admitted, nextOwner: "second"},
		"assigned to an earlier one":    {selected: "second", assigned: "first", owner: first, use: tenancy.InUse, state: tenancy.PrefixInUse, nextOwner: "first"},
		"assigned, and is not selected": {assigned: "second", owner: first, use: tenancy.InUse, state: tenancy.Withdrawn, nextOwner: "first"},
	} {
		t.Run(name, func(t *testing.T) {
			in := tenancy.Inputs{
				Now:          now,
				Assignments:  []streamlinev1.PrefixAssignment{{Namespace: "shop", UID: c.assigned}},
				HasResources: func(string) bool { return !c.isIdle },
				IsGrantee:    func(string) bool { return c.isGrantee },
				UseOf:        func(string) tenancy.Use { return c.use },
			}
			if c.selected != "" {
				in.Selected = map[string]string{"shop": c.selected}
			}
			if c.owner != nil {
				in.Owners = tenancy.Owners{"shop": *c.owner}
			}
			tenants, owners := tenancy.Admit(in)
			assert.Equal(t, c.state, tenants["shop"].State)
			assert.Equal(t, c.nextOwner, owners["shop"].UID)

			assert.Equal(t, c.state == tenancy.Admitted || c.nextOwner == "", owners["shop"].LeftAt.IsZero())
			assert.Equal(t, c.owner == recent, owners.NextRelease(now) > time.Hour)

			tenants.HoldBack(in.Owners)
			isStored := c.owner != nil && c.owner.UID == c.selected
			assert.Equal(t, isStored, tenants["shop"].State == tenancy.Admitted, "only a stored owner is admitted if the write fails")
		})
	}
}

func TestAUserWithALoginKeepsItsNameAndItsPlace(t *testing.T) {
	var all []*user
	for age, key := range [][2]string{{"shop", "old"}, {"shop", "app"}, {"shop", "held"}, {"shop", "new"}, {"kafka", "shop.old"}, {"kafka", "a"}, {"kafka", "b"}, {"kafka", "shop.mirror"}} {
		u := parse[user](t, key[0], key[1], "")
		u.CreationTimestamp = metav1.NewTime(time.Unix(int64(age), 0))
		all = append(all, u)
	}
	hasLogin := func(u *user) bool { return u.Name == "held" || u.Name == "shop.old" }
	reasons := func(limit int32) map[string]string {
		admitted, refused := tenancy.Tenants{"shop": {IsPrefixTaken: true}}.AdmitUsers(all, limit, hasLogin)
		assert.Len(t, admitted, len(all)-len(refused))
		byName := map[string]string{}
		for key, why := range refused {
			byName[key.Name] = why.Reason
		}
		return byName
	}
	assert.Equal(t, map[string]string{"old": "ResourceConflict", "new": "OverLimit", "shop.mirror": "PrefixInUse"}, reasons(2))
	assert.Equal(t, map[string]string{"old": "ResourceConflict", "app": "OverLimit", "new": "OverLimit", "shop.mirror": "PrefixInUse"}, reasons(0))
}

func TestTheClustersOwnNamesPutAPrefixInUse(t *testing.T) {
	own := parse[user](t, "kafka", "named.app", `acls: [{resource: Group, name: grouped.readers, operations: [Read]},
  {resource: Topic, namespace: shop, name: meant.orders, operations: [Read]}]`)
	used := tenancy.NamespacesUsedBy([]string{"topical.orders", "plain"}, []*user{own})
	assert.True(t, used.HasAll("named", "grouped", "topical"))
	assert.False(t, used.HasAny("shop", "meant", "plain"))
}
