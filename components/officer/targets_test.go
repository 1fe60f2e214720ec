package officer

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
)

func TestConcurrentReconcilesChooseTheOldestResourceAndDoNotNameItsNamespace(t *testing.T) {
	namespaces := []string{"oldest", "shop", "b", "c"}
	all := newTargets(nil, time.Minute, "kingpost-system", namespaces)
	web := attribution.Ref{Kind: attribution.Ingress, Namespace: "shop", Name: "web"}
	resource := func(i int) *officerv1.UrlPerformance {
		return &officerv1.UrlPerformance{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: namespaces[i], Name: fmt.Sprint("u", i), CreationTimestamp: metav1.Unix(int64(i), 0),
			},
			Spec: officerv1.UrlPerformanceSpec{TargetRef: officerv1.TargetReference{Namespace: "shop", Name: "web"}},
		}
	}
	var running sync.WaitGroup
	for i := range namespaces {
		running.Go(func() {
			for range 200 {
				own := all.set(resource(i))
				all.meter.SetObject(web, &attribution.Object{Ref: web})
				all.remove(own.Resource)
				all.set(resource(i))
			}
		})
	}
	running.Wait()
	own := all.set(resource(1))
	active := all.coverageOf(own).rival
	assert.Equal(t, "oldest/u0", active.Resource.String())
	assert.Len(t, all.index.Concerned(web), len(namespaces))
	assert.Equal(t, "Ingress web is already measured by an older UrlPerformance in another namespace",
		conflictState(own, active).Message)
}

func TestTheNarrowestAndThenTheOldestResourceMeasuresARoute(t *testing.T) {
	all := newTargets(nil, time.Minute, "kingpost-system", nil)
	route := func(kind, namespace, name, team string) {
		ref := attribution.Ref{Kind: kind, Namespace: namespace, Name: name}
		all.meter.SetObject(ref, &attribution.Object{Ref: ref, Labels: map[string]string{"team": team}})
	}
	created := int64(0)
	ask := func(name, spec string) {
		created++
		u := &officerv1.UrlPerformance{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, Generation: created, CreationTimestamp: metav1.Unix(created, 0)}}
		require.NoError(t, yaml.UnmarshalStrict([]byte("{"+spec+"}"), &u.Spec))
		all.set(u)
	}
	expect := func(want map[string]string) {
		t.Helper()
		got := map[string]string{}
		for _, target := range all.meter.Summary().Targets {
			got[target.Name] = all.active[target.Ref()].Resource.Name
		}
		assert.Equal(t, want, got)
	}
	route("Ingress", "shop", "web", "a")
	route("Ingress", "blog", "foreign", "a")
	ask("all", `targetSelector: {}`)
	route("GRPCRoute", "shop", "api", "b")
	expect(map[string]string{"web": "all", "api": "all"})

	ask("team", `targetSelector: {matchLabels: {team: a}}`)
	ask("younger", `targetSelector: {matchExpressions: [{key: team, operator: In, values: [a]}]}`)
	expect(map[string]string{"web": "team", "api": "all"})
	route("GRPCRoute", "shop", "api", "a")
	ask("named", `targetRef: {name: web}`)
	expect(map[string]string{"web": "named", "api": "team"})

	ask("named", `targetRef: {name: web}, enabled: false`)
	ask("team", `targetSelector: {matchLabels: {team: a}}, enabled: false`)
	expect(map[string]string{"api": "younger"})
	for _, name := range []string{"named", "younger", "team", "all"} {
		all.remove(types.NamespacedName{Namespace: "shop", Name: name})
		if name == "team" {
			expect(map[string]string{"web": "all", "api": "all"})
		}
	}
	expect(map[string]string{})
}
