package dryrun

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Write is what would become of one object. Before or After is nil where it does not exist; they may be equal.
type Write struct {
	Ref
	Before, After *unstructured.Unstructured
	// Replaced means that it would be deleted and made anew.
	Replaced bool
}

// Writes returns every object that was written, in the order of the first write to each.
func (c *Cluster) Writes() (all []Write) {
	for _, ref := range c.order {
		if w := c.planned[ref]; w.before != nil || w.after != nil {
			all = append(all, Write{ref, w.before, w.after, w.replaced && w.after != nil})
		}
	}
	return all
}

// Deleted returns the resources of a kind that would go, as they are now.
func Deleted[T any](c *Cluster, kind schema.GroupVersionKind) (gone []*T, err error) {
	for _, w := range c.Writes() {
		if w.GroupKind == kind.GroupKind() && w.After == nil && err == nil {
			gone = append(gone, new(T))
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(w.Before.Object, gone[len(gone)-1])
		}
	}
	return gone, err
}

// Remark is something to say of a resource. At LevelStalled it is a refusal.
type Remark struct {
	Ref
	conditions.State
	// Known means that the resource's status says so already, and Troubled that it is not Ready now, for any cause.
	Known, Troubled bool
}

// Remarks returns all that was said, in order.
func (c *Cluster) Remarks() []Remark { return c.remarks }

// ofHealth are the reasons that tell how pods fare, which a preview cannot know.
var ofHealth = []string{"RollingOut", "PodRefused", "Scaling", "ClaimGrowing"}

// Report notes those of a controller's verdicts on a resource that are not ready.
func (c *Cluster) Report(resource reconciler.Object, verdicts ...conditions.State) {
	for _, state := range verdicts {
		if !state.IsReady() && !slices.Contains(ofHealth, state.Reason) {
			known := slices.ContainsFunc(resource.CommonStatus().Conditions, func(has metav1.Condition) bool { return strings.Contains(has.Message, state.Message) })
			c.say(resource, Remark{State: state, Known: known, Troubled: meta.IsStatusConditionFalse(resource.CommonStatus().Conditions, "Ready")})
		}
	}
}

// Say notes something about any object.
func (c *Cluster) Say(obj client.Object, state conditions.State) { c.say(obj, Remark{State: state}) }

func (c *Cluster) say(obj client.Object, remark Remark) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		_ = c.fail(err) // Err has it.
	}
	if remark.Ref = (Ref{kind.GroupKind(), client.ObjectKeyFromObject(obj)}); !c.said.Has(remark) {
		c.said.Insert(remark)
		c.remarks = append(c.remarks, remark)
	}
}

// mostPasses allows for one that writes, one that follows from its rollout, and one that finds nothing to do.
const mostPasses = 3

// Converge runs a loop's passes over a resource until they write no more, and reports the last verdict.
func Converge[T reconciler.Object](ctx context.Context, c *Cluster, resource T, pass func(context.Context, T) (reconciler.Outcome, error)) error {
	stored, _ := resource.DeepCopyObject().(T)
	var outcome reconciler.Outcome
	for i, seen := 0, -1; i < mostPasses && seen != c.writes; i++ {
		var err error
		seen = c.writes
		if outcome, err = pass(ctx, resource); c.failure != nil {
			return c.failure
		} else if err != nil && !outcome.State.IsStalled() {
			outcome.State = conditions.Stalled(common.ReasonFailed, "%v", err)
		}
	}
	c.Report(stored, outcome.State)
	return nil
}

// Each calls do for every resource of list's kind in c.Namespaces, except those that are being deleted.
func Each[T client.Object](ctx context.Context, c *Cluster, list client.ObjectList, do func(T) error) error {
	namespaces := c.Namespaces
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	for _, namespace := range namespaces {
		err := c.List(ctx, list, client.InNamespace(namespace))
		if err == nil {
			err = meta.EachListItem(list, func(item runtime.Object) error {
				if resource, ok := item.(T); ok && resource.GetDeletionTimestamp() == nil {
					return do(resource)
				}
				return nil
			})
		}
		if err != nil && !meta.IsNoMatchError(err) {
			return err
		}
	}
	return nil
}
