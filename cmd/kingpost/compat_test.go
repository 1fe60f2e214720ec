package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/tests/compat/contract"
)

const (
	checkout = "../.."
	inputs   = checkout + "/tests/compat/testdata/"
)

// hack/compat runs this test.
func TestCompatibility(t *testing.T) {
	t.Setenv(ownImage().EnvVar(), "")
	for _, c := range []struct {
		area     contract.Area
		describe func(*testing.T, contract.Surface)
	}{
		{contract.CRDs, describeCRDs},
		{contract.Commands, describeCommands},
		{contract.Selectors, describeSelectors},
		{contract.Metrics("controllers"), describeControllerMetrics},
		{contract.Metrics("traffic"), describeTrafficMetrics},
	} {
		t.Run(c.area.Name, func(t *testing.T) {
			now := contract.Surface{}
			c.describe(t, now)
			if err := c.area.Check(checkout, now); err != nil {
				t.Error(err)
			}
		})
	}
}

func describeCRDs(t *testing.T, s contract.Surface) {
	for _, pattern := range []string{"config/crd/*_*.yaml", "manifests/*/*_*.yaml"} {
		files, err := filepath.Glob(filepath.Join(checkout, pattern))
		require.NoError(t, err)
		for _, file := range files {
			content, err := os.ReadFile(file)
			require.NoError(t, err)
			var crd apiextensionsv1.CustomResourceDefinition
			require.NoError(t, yaml.UnmarshalStrict(content, &crd), file)
			require.NoError(t, s.AddCRD(&crd), file)
		}
	}
}

// describeCommands replaces two defaults that vary: the image, whose name has the version in it, and the namespace,
// which is the pod's own namespace if the test runs in a pod.
func describeCommands(_ *testing.T, s contract.Surface) {
	s.AddCommand(newRootCommand(), strings.NewReplacer(defaultImage(), "IMAGE", `"`+cluster.HomeNamespace()+`"`, `"`+cluster.DefaultNamespace+`"`))
}

func describeSelectors(t *testing.T, s contract.Surface) {
	for _, args := range [][]string{{"install", "--export"}, {"render", "-f", inputs + "selectors.yaml"}} {
		out, _, err := kingpost("", args...)
		require.NoError(t, err)
		for document := range strings.SplitSeq(strings.TrimPrefix(out, "---\n"), "\n---\n") {
			var obj unstructured.Unstructured
			require.NoError(t, yaml.Unmarshal([]byte(document), &obj))
			s.AddSelector(&obj)
		}
	}
}

func describeControllerMetrics(t *testing.T, s contract.Surface) {
	registry, ok := metrics.Registry.(*prometheus.Registry)
	require.True(t, ok)
	require.NoError(t, s.AddRegistry(registry, "kingpost_"))
}

// describeTrafficMetrics feeds the officer a log, because its metrics page lists only the metrics that have series.
func describeTrafficMetrics(t *testing.T, s contract.Surface) {
	page, _, err := kingpost("", "analyze", "--log", inputs+"traffic.log", "-f", inputs+"traffic.yaml", "-o", "prometheus")
	require.NoError(t, err)
	require.NoError(t, s.AddMetricsPage(page))
}
