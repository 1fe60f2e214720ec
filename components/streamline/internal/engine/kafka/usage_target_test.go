package kafka

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/usage"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

func TestTheMetricsCoverTheTenantsThatHoldAPrefixAndTheCertificatesThatPodsHave(t *testing.T) {
	issued := func(i pki.Issued, err error) pki.Pair {
		require.NoError(t, err)
		return i.Pair
	}
	now, lastMonth := time.Now(), time.Now().AddDate(0, -1, 0)
	oldAuthority, authority := issued(pki.EnsureCA(pki.Pair{}, "events", lastMonth)), issued(pki.EnsureCA(pki.Pair{}, "events", now))
	old := issued(pki.EnsureCertificate(authority, pki.Pair{}, "events", nil, lastMonth))
	renewed := issued(pki.EnsureCertificate(authority, pki.Pair{}, "events", nil, now))
	peer := issued(pki.EnsurePeerCertificate(pki.Pair{}, access.AdminUser, []string{"*.events"}, now))

	applied, _ := withNewTemplate()
	for i, server := range []pki.Pair{renewed, old} {
		applied.Pods[i].Policy = &access.Policy{
			Peers:     &access.Peers{Identity: peer},
			Listeners: []access.Listener{{Name: "outside", TLS: &access.TLS{Server: renewed}}, {Name: "plain"}},
			TLS:       &access.TLS{Server: server, Authorities: slices.Concat(oldAuthority.Certificate, authority.Certificate)},
		}
	}
	applied.Pods[2].Policy = nil
	applied.Cluster.Status.Tenants = []streamlinev1.TenantStatus{
		{Namespace: "shop", State: streamlinev1.TenantAdmitted}, {Namespace: "blog", State: streamlinev1.TenantWithdrawn},
		{Namespace: "newcomer", State: streamlinev1.TenantPrefixInUse},
	}
	provided := credentials.Result{Users: map[string]credentials.User{
		"app":      {Login: access.Login{Name: "app", Identity: renewed}},
		"password": {Login: access.Login{Name: "password"}},
	}}

	target := usageTarget(observe(applied.Observed, nil), provided)
	assert.Equal(t, []string{"shop", "blog"}, target.Tenants)
	assert.Equal(t, applied.Pods[1].Name, target.Brokers[1].Name)
	assert.Equal(t, usage.CertificateEnds{
		{Role: "brokers"}:                   old.Leaf().NotAfter,
		{Role: "listener", Name: "outside"}: renewed.Leaf().NotAfter,
		{Role: "peers"}:                     peer.Leaf().NotAfter,
		{Role: "authority", Name: authority.Leaf().Subject.CommonName}: authority.Leaf().NotAfter,
		{Role: "user", Name: "app"}:                                    renewed.Leaf().NotAfter,
	}, target.Certificates)

	applied.Cluster.Spec.MetricsEnabled = new(false)
	assert.Zero(t, usageTarget(observe(applied.Observed, nil), provided))
}
