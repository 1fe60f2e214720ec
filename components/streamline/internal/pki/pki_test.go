package pki

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

func TestACertificateGetsTheClustersDomainWithoutBeingReplacedForIt(t *testing.T) {
	now, c := time.Now(), &streamlinev1.StreamlineCluster{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "orders"}}
	authority, err := EnsureCA(Pair{}, "orders", now)
	require.NoError(t, err)
	first, err := EnsureCertificate(authority.Pair, Pair{}, "orders", names.Hosts(c, names.PodHost(c, 0), "cluster.local"), now)
	require.NoError(t, err)

	kept, err := EnsureCertificate(authority.Pair, first.Pair, "orders", names.Hosts(c, names.PodHost(c, 0), "corp.test"), now)
	require.NoError(t, err)
	assert.Equal(t, first.Pair, kept.Pair)

	renewed, err := EnsureCertificate(authority.Pair, first.Pair, "orders", names.Hosts(c, names.PodHost(c, 0), "corp.test"), first.RenewAt)
	require.NoError(t, err)
	assert.NoError(t, renewed.Leaf().VerifyHostname("orders.shop.svc.corp.test"))
}
