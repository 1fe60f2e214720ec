package harness

import (
	"fmt"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/reconciler"
)

// HaveCondition matches a resource whose condition, for its current generation, has the status and mentions all the
// words.
func HaveCondition(condition string, status bool, words ...string) types.GomegaMatcher {
	prefix := "False: "
	if status {
		prefix = "True: "
	}
	want := []types.GomegaMatcher{HavePrefix(prefix)}
	for _, word := range words {
		want = append(want, ContainSubstring(word))
	}
	return WithTransform(func(obj reconciler.Object) string {
		generation := obj.GetGeneration()
		c := meta.FindStatusCondition(obj.CommonStatus().Conditions, condition)
		if c == nil || c.ObservedGeneration != generation || obj.CommonStatus().ObservedGeneration != generation {
			return fmt.Sprintf("no %s for generation %d in %+v", condition, generation, obj.CommonStatus())
		}
		return fmt.Sprintf("%s: %s", c.Status, c.Message)
	}, And(want...))
}

// BeReady matches a resource that is Ready for its current generation.
func BeReady() types.GomegaMatcher { return HaveCondition("Ready", true) }

// BeStalled matches a resource that is Stalled, and whose Ready message mentions all the words.
func BeStalled(words ...string) types.GomegaMatcher {
	return And(
		HaveCondition("Ready", false, words...), HaveCondition("Stalled", true), HaveCondition("Reconciling", false))
}

// BeInPhase matches a resource by its status.phase.
func BeInPhase(phase string) types.GomegaMatcher {
	return HaveField("Status.Phase", BeEquivalentTo(phase))
}

// Replace matches an object that has taken the place of old.
func Replace(old client.Object) types.GomegaMatcher {
	return HaveField("UID", Not(Equal(old.GetUID())))
}
