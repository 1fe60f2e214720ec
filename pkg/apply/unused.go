package apply

import (
	"context"
	"errors"
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// contentHash ends the name of a ConfigMap or a Secret that each change replaces with another.
var contentHash = regexp.MustCompile(`-[0-9a-f]{8,}$`)

// seriesOf returns what an object has in common with those that replace it, or "" if no pod's change replaces it.
func seriesOf(r ref) string {
	switch kind, name := r.kind.Kind, r.name.Name; {
	case kind == "ServiceAccount":
		return kind
	case (kind == "ConfigMap" || kind == "Secret") && contentHash.MatchString(name):
		return contentHash.ReplaceAllString(name, "")
	}
	return ""
}

// pruneUnused deletes the old files and accounts that no pod needs, while a rollout has not ended. Each edit would
// otherwise leave one behind for as long as the pods cannot start.
func (e *Engine) pruneUnused(ctx context.Context, owner Owner, targets []target, result *Result) error {
	var old []ref
	for _, entry := range *owner.Inventory() {
		r := refOf(entry)
		if seriesOf(r) != "" && !slices.ContainsFunc(targets, func(t target) bool { return t.ref.is(r) }) {
			old = append(old, r)
		}
	}
	if _, watching := e.sight.(*watches); !watching || len(old) == 0 {
		return nil
	}
	needed, keepFirst, err := e.neededByPods(ctx, owner, targets)
	if err != nil {
		return err
	}
	var errs []error
	seen := sets.New[string]()
	for _, r := range old {
		// The first of a series is that of the last rollout that ended. A lost pod may be made anew with it.
		first := !seen.Has(seriesOf(r))
		seen.Insert(seriesOf(r))
		if !needed.Has(r.String()) && (!first || !keepFirst) {
			errs = append(errs, e.pruneOne(ctx, owner, r, false, result))
		}
	}
	return errors.Join(errs...)
}

// neededByPods returns what an owner's pods and the template of its workload name, each as "Kind name", and whether
// the workload could still make a pod from an older template. A Deployment's old ReplicaSet can at any time.
func (e *Engine) neededByPods(ctx context.Context, owner Owner, targets []target) (_ sets.Set[string], older bool, _ error) {
	var pods corev1.PodList
	if err := e.list(ctx, owner, podKind, &pods); err != nil {
		return nil, false, err
	}
	var specs []corev1.PodSpec
	for i := range pods.Items {
		specs = append(specs, pods.Items[i].Spec)
	}
	for _, t := range targets {
		if !t.ref.isWorkload() {
			continue
		}
		live, err := e.ours(ctx, owner, t.ref)
		if err != nil {
			return nil, false, err
		}
		switch live := live.(type) {
		case *appsv1.Deployment:
			specs, older = append(specs, live.Spec.Template.Spec), true
		case *appsv1.StatefulSet:
			specs, older = append(specs, live.Spec.Template.Spec), live.Status.ReadyReplicas > 0
		}
	}
	needed := sets.New[string]()
	for _, spec := range specs {
		needed.Insert("ServiceAccount " + spec.ServiceAccountName)
		for _, volume := range spec.Volumes {
			if volume.ConfigMap != nil {
				needed.Insert("ConfigMap " + volume.ConfigMap.Name)
			} else if volume.Secret != nil {
				needed.Insert("Secret " + volume.Secret.SecretName)
			}
		}
	}
	return needed, older, nil
}
