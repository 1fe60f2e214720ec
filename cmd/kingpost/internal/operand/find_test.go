package operand

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
)

func TestAResourceThatHasNoPodsYetIsNotPassedOverForOneThatHas(t *testing.T) {
	scheme, err := cluster.NewScheme()
	require.NoError(t, err)
	neverStarted, running := &componentsv1.Router{}, &componentsv1.Streamline{} // Any kinds with an inventory will do.
	neverStarted.Name, running.Name = "shop", "shop"
	running.Status.Inventory = []common.InventoryEntry{{Kind: "StatefulSet", Name: "shop"}}
	c := &Cluster{Client: fake.NewClientBuilder().WithScheme(scheme).WithObjects(neverStarted, running).Build()}
	for _, kind := range []string{"Router", "Streamline"} {
		c.kinds = append(c.kinds, Kind{GroupVersionKind: componentsv1.GroupVersion.WithKind(kind)})
	}
	_, err = c.FindOne(t.Context(), Query{})
	require.ErrorContains(t, err, "say router/shop or streamline/shop")
}

func TestConnectChecksTheConnectionOnce(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `
current-context: c
contexts: [{name: c, context: {cluster: c}}]
clusters: [{name: c, cluster: {server: %q}}]`, server.URL), 0o600))

	_, err := Connect(t.Context(), cluster.Target{Kubeconfig: path}, nil)
	require.NoError(t, err)
	assert.EqualValues(t, 1, requests.Load())
}
