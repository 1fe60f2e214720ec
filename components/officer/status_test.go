package officer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
)

func TestStatusNamesTheMostImportantProblem(t *testing.T) {
	valid := officerv1.UrlPerformanceSpec{TargetRef: officerv1.TargetReference{Name: "web"}}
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
			observe: func(o *observation) { o.target.Ambiguity = "a name is shared" },
			phase:   officerv1.PhaseActive, reason: common.ReasonReady, message: "measuring Ingress web, but a name is shared", paths: 3,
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
			observe: func(o *observation) { o.target.Exists, o.active = false, nil },
			phase:   officerv1.PhaseError, reason: officerv1.ReasonNotFound, message: "Ingress web does not exist",
		},
		"missing kind": {
			observe: func(o *observation) { o.target.Exists, o.active, o.kindServed = false, nil, false },
			phase:   officerv1.PhaseError, reason: officerv1.ReasonNotFound, message: "does not serve the kind Ingress",
		},
		"older resource": {
			observe: func(o *observation) {
				o.active = &measurement{resource: types.NamespacedName{Namespace: "shop", Name: "first"}}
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
			o := observation{own: newMeasurement(u, nil), target: meter.Status{Exists: true, Paths: 3}, kindServed: true}
			if o.own.isEligible() {
				o.active = o.own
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
