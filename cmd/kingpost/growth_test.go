//go:build integration

package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/cmd/kingpost/internal/plan"
)

// renderAllocations returns a function that counts the allocations of loading and rendering a YAML stream.
func renderAllocations(t *testing.T) func(stream string) (float64, error) {
	loader, err := newLoader(&cobra.Command{}, "default")
	require.NoError(t, err)
	return func(stream string) (count float64, err error) {
		count = testing.AllocsPerRun(1, func() {
			request := plan.Request{Image: defaultImage()}
			loader.In = strings.NewReader(stream)
			if request.Applied, err = loader.Load(t.Context(), []string{"-"}); err == nil {
				err = loader.Render(t.Context(), request, io.Discard, io.Discard)
			}
		})
		return count, err
	}
}

func TestAResourceCostsRenderTheSameAmongMoreOfThem(t *testing.T) {
	document := func(version, kind, metadata, spec string) string {
		return fmt.Sprintf("---\n{apiVersion: %s/v1alpha1, kind: %s, metadata: {%s}, spec: {%s}}\n",
			version, kind, metadata, spec)
	}
	const streaming, kafka = "streaming.streamlinelabs.dev", "engine: Kafka, authentication: {enabled: true}"
	const login = "clusterRef: c, authentication: {type: scram-sha-512}"
	allocations, parent := renderAllocations(t), document(streaming, "StreamlineCluster", "name: c", kafka)
	for name, c := range map[string]struct {
		each  string
		count int
	}{
		"routers":               {document("vllm.ai", "SemanticRouter", "name: r#", ""), 4},
		"routers in namespaces": {document("vllm.ai", "SemanticRouter", "name: r, namespace: n#", ""), 4},
		"clusters":              {document(streaming, "StreamlineCluster", "name: c#", kafka), 3},
		"topics":                {document(streaming, "StreamlineTopic", "name: t#", "clusterRef: c"), 40},
		"rivals for one topic":  {document(streaming, "StreamlineTopic", "name: t#", "clusterRef: c, topicName: t"), 40},
		"users":                 {document(streaming, "StreamlineUser", "name: u#", login), 15},
	} {
		t.Run(name, func(t *testing.T) {
			const tolerance = 0.02
			costs := [3]float64{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}
			// Now and then a run makes a few thousand extra allocations, so the lowest of several counts is used.
			for range 5 {
				for i := range costs {
					count, err := allocations(parent + numbered(c.each, c.count*(1+2*i)))
					require.NoError(t, err)
					costs[i] = min(costs[i], count)
				}
				if math.Abs((costs[2]-costs[1])/(costs[1]-costs[0])-1) <= tolerance {
					break
				}
			}
			assert.InEpsilon(t, costs[1]-costs[0], costs[2]-costs[1], tolerance, "the allocations for as many more again")
		})
	}
}
