package router

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

func TestARouteIsReadyOnlyOnceEveryRouterServesItsGeneration(t *testing.T) {
	name := routerv1.RuleSource{Kind: routerv1.KindIntelligentRoute, Name: "code"}
	running, broken := conditions.Ready("Running", "runs"), conditions.Stalled("InvalidSpec", "another route is broken")
	router := func(state conditions.State, observed, serving int64, change ...func(*routerv1.SemanticRouter)) routerv1.SemanticRouter {
		r := routerv1.SemanticRouter{ObjectMeta: metav1.ObjectMeta{Name: "chat", Generation: 1}}
		r.Status.Replicas = 1
		r.Status.RuleSources = []routerv1.RuleSourceStatus{{RuleSource: name, UID: "new", ObservedGeneration: observed, ServingGeneration: serving}}
		conditions.Set(r.CommonStatus(), 1, state)
		for _, apply := range change {
			apply(&r)
		}
		return r
	}
	refusing := func(r *routerv1.SemanticRouter) { r.Status.RuleSources[0].Problem = "spec.decisions: wrong" }
	ofNamesake := func(r *routerv1.SemanticRouter) { r.Status.RuleSources[0].UID = "old" }
	paused := func(r *routerv1.SemanticRouter) { r.Annotations = map[string]string{common.PausedAnnotation: "true"} }

	type routers = []routerv1.SemanticRouter
	for story, c := range map[string]struct {
		routers routers
		want    string
	}{
		"no router":                  {nil, "Ready Unused"},
		"served":                     {routers{router(running, 2, 2)}, "Ready RolledOut"},
		"served beside a broken one": {routers{router(broken, 2, 2)}, "Ready RolledOut"},
		"held back by a broken one":  {routers{router(broken, 2, 1)}, "Stalled RouterStalled"},
		"one of two routers is late": {routers{router(running, 2, 2), router(running, 2, 1)}, "Reconciling RollingOut"},
		"refused":                    {routers{router(broken, 2, 1, refusing)}, "Stalled InvalidSpec"},
		"just repaired":              {routers{router(broken, 1, 0, refusing)}, "Reconciling NotObserved"},
		"an earlier namesake":        {routers{router(running, 2, 2, ofNamesake)}, "Reconciling NotObserved"},
		"held back by a pause":       {routers{router(running, 2, 1, paused)}, "Reconciling Paused"},
	} {
		route := &routerv1.IntelligentRoute{ObjectMeta: metav1.ObjectMeta{UID: "new", Generation: 2}}
		state := reportSource(route, name, nil, c.routers).State
		assert.Equal(t, c.want, state.Level.String()+" "+state.Reason, story)
	}
}
