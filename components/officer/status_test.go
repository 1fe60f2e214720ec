package officer

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/selection"
)

func TestStatusNamesTheMostImportantProblem(t *testing.T) {
	valid := officerv1.UrlPerformanceSpec{TargetRef: officerv1.TargetReference{Name: "web"}}
	selectAll := func(u *officerv1.UrlPerformance) {
		u.Spec = officerv1.UrlPerformanceSpec{TargetSelector: &metav1.LabelSelector{}}
	}
	for name, c := range map[string]struct {
		edit    func(u *officerv1.UrlPerformance)
		observe func(o *observation)
		phase   officerv1.Phase
		reason  string
		message string
		paths   int32
		absent  []string
	}{
		"measuring": {phase: officerv1.PhaseActive, reason: common.ReasonReady, message: "measuring Ingress web", paths: 3},
		"log problem": {
			observe: func(o *observation) { o.logProblems = []string{"a", "b"} },
			phase:   officerv1.PhaseActive, reason: common.ReasonReady, message: "set to measure Ingress web, but a; b", paths: 3,
		},
		"ambiguous router name": {
			observe: func(o *observation) { o.ambiguity = "a name is shared" },
			phase:   officerv1.PhaseActive, reason: common.ReasonReady, message: "measuring Ingress web, but a name is shared", paths: 3,
		},
		"slow rules": {
			observe: func(o *observation) { o.rulesTooSlow = true },
			phase:   officerv1.PhaseActive, reason: common.ReasonReady, message: "but the namespace's regular expressions are too slow", paths: 3,
		},
		"selector": {
			edit: selectAll, observe: func(o *observation) { o.existing = 3 },
			phase: officerv1.PhaseActive, reason: common.ReasonReady, message: "measuring 1 route, and leaving 2 to other", paths: 3,
		},
		"selector without routes": {
			edit: selectAll, observe: func(o *observation) { o.coverage, o.paths = coverage{}, 0 },
			phase: officerv1.PhaseActive, reason: common.ReasonReady, message: "spec.targetSelector matches no route",
			absent: []string{officerv1.ConditionRulesKeepUp},
		},
		"invalid selector": {
			edit: func(u *officerv1.UrlPerformance) {
				selectAll(u)
				u.Spec.TargetSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "team", Operator: "Is"}}
			},
			phase: officerv1.PhaseError, reason: officerv1.ReasonInvalidSpec, message: `spec.targetSelector: "Is" is not`,
		},
		"a tenant's Router": {
			edit: func(u *officerv1.UrlPerformance) {
				u.Spec.TargetRef = officerv1.TargetReference{Kind: "Router", Name: "wiki@file"}
			},
			phase: officerv1.PhaseError, reason: officerv1.ReasonCrossNamespace, message: "spec.targetRef.kind: the Platform's",
			absent: []string{officerv1.ConditionTargetExists},
		},
		"a Router of Kubernetes": {
			edit: func(u *officerv1.UrlPerformance) {
				u.Spec.TargetRef = officerv1.TargetReference{Kind: "Router", Name: "a@kubernetescrd"}
			},
			phase: officerv1.PhaseError, reason: officerv1.ReasonInvalidSpec, message: "spec.targetRef.name: a Router's name",
		},
		"disabled": {
			edit:  func(u *officerv1.UrlPerformance) { u.Spec.Enabled = new(bool) },
			phase: officerv1.PhaseDisabled, reason: officerv1.ReasonDisabled, message: "switched off",
			absent: []string{officerv1.ConditionRouterNamesUnique},
		},
		"invalid rules after valid ones": {
			edit: func(u *officerv1.UrlPerformance) {
				u.Spec.IgnoredPathsRegex = []officerv1.Regex{"("}
				u.Status.AppliedSpec = &valid
			},
			phase: officerv1.PhaseError, reason: officerv1.ReasonInvalidRegex, message: "stays in effect", paths: 3,
		},
		"target in another namespace": {
			edit:  func(u *officerv1.UrlPerformance) { u.Spec.TargetRef.Namespace = "other" },
			phase: officerv1.PhaseError, reason: officerv1.ReasonCrossNamespace, message: "does not list shop",
			absent: []string{officerv1.ConditionTargetExists, officerv1.ConditionRouterNamesUnique},
		},
		"missing target": {
			observe: func(o *observation) { o.coverage, o.paths = coverage{}, 0 },
			phase:   officerv1.PhaseError, reason: officerv1.ReasonNotFound, message: "Ingress web does not exist",
		},
		"missing kind": {
			observe: func(o *observation) { o.coverage, o.paths, o.kindServed = coverage{}, 0, false },
			phase:   officerv1.PhaseError, reason: officerv1.ReasonNotFound, message: "does not serve the kind Ingress",
		},
		"older resource": {
			observe: func(o *observation) {
				o.measured, o.paths = nil, 0
				o.rival = &selection.Measurement{Resource: types.NamespacedName{Namespace: "shop", Name: "first"}}
			},
			phase: officerv1.PhaseError, reason: officerv1.ReasonConflict, message: "the older UrlPerformance first",
			absent: []string{officerv1.ConditionRouterNamesUnique},
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := &officerv1.UrlPerformance{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "u"}, Spec: valid}
			if c.edit != nil {
				c.edit(u)
			}
			o := observation{own: selection.New(u, selection.Options{}), coverage: coverage{existing: 1}, kindServed: true}
			if o.own.IsEnabled() && o.own.Allowed {
				o.measured = append(o.measured, o.own.Target)
				o.add(o.own.Target, meter.Status{Paths: 3})
			}
			if c.observe != nil {
				c.observe(&o)
			}

			state := writeStatus(u, o)
			setPhase(u, state)

			assert.Equal(t, c.phase, u.Status.Phase)
			assert.Equal(t, c.reason, state.Reason)
			assert.Contains(t, state.Message, c.message)
			assert.Equal(t, c.paths, u.Status.MonitoredPaths)
			for _, conditionType := range c.absent {
				assert.Nil(t, meta.FindStatusCondition(u.Status.Conditions, conditionType), conditionType)
			}
		})
	}
}

func TestASelectorsCountOfPathsMovesOnceInAWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counts := pathCounts{window: time.Minute}
		u := &officerv1.UrlPerformance{Spec: officerv1.UrlPerformanceSpec{TargetSelector: &metav1.LabelSelector{}}}
		var reported []int32
		var retries []time.Duration
		for paths := 1; paths <= 4; paths++ {
			o := observation{own: selection.New(u, selection.Options{}), coverage: coverage{measured: []attribution.Ref{{}}}, paths: paths}
			retries = append(retries, counts.holdBack(u, &o)/time.Second)
			writeStatus(u, o)
			reported = append(reported, u.Status.MonitoredPaths)
			time.Sleep(25 * time.Second)
		}
		assert.Equal(t, []int32{1, 1, 1, 4}, reported)
		assert.Equal(t, []time.Duration{0, 35, 10, 0}, retries)
	})
}
