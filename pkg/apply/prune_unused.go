package apply

import (
	"context"
	"errors"
	"regexp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// contentHashSuffix ends the name of a ConfigMap or a Secret that is replaced by a new object on each change.
var contentHashSuffix = regexp.MustCompile(`-[0-9a-f]{8,}$`)

// seriesOf returns a key that an object shares with the objects that replace it. It returns "" for an object that is
// not replaced when the pods change.
func seriesOf(ref objectRef) string {
	switch ref.kind.Kind {
	case "ServiceAccount":
		return ref.kind.Kind
	case "ConfigMap", "Secret":
		if contentHashSuffix.MatchString(ref.name.Name) {
			return contentHashSuffix.ReplaceAllString(ref.name.Name, "")
		}
	}
	return ""
}

// pruneUnused deletes the old ConfigMaps, Secrets and ServiceAccounts that no pod needs, while a rollout has not ended.
// Each edit would otherwise leave one behind for as long as the pods cannot start.
func (e *Engine) pruneUnused(ctx context.Context, owner Owner, targets []target, result *Result) error {
	var old []objectRef
	for _, entry := range *owner.Inventory() {
		if ref := refOf(entry); seriesOf(ref) != "" && !isRendered(ref, targets) {
			old = append(old, ref)
		}
	}
	if e.watches == nil || len(old) == 0 {
		return nil
	}
	needs, err := e.readPodNeeds(ctx, owner, targets)
	if err != nil {
		return err
	}
	var errs []error
	for _, ref := range needs.unused(old) {
		errs = append(errs, e.pruneObject(ctx, owner, ref, false, result))
	}
	return errors.Join(errs...)
}

// podNeeds says which ConfigMaps, Secrets and ServiceAccounts an owner's pods need.
type podNeeds struct {
	// objects holds what the pods and the workload's current template refer to, each as "Kind name".
	objects sets.Set[string]
	// oldTemplateInUse means that the workload could still make a pod from an older template.
	oldTemplateInUse bool
}

func (e *Engine) readPodNeeds(ctx context.Context, owner Owner, targets []target) (podNeeds, error) {
	var pods corev1.PodList
	if err := e.listOwned(ctx, owner, podKind, &pods); err != nil {
		return podNeeds{}, err
	}
	needs := podNeeds{objects: sets.New[string]()}
	for i := range pods.Items {
		needs.add(pods.Items[i].Spec)
	}
	for _, t := range targets {
		if !t.ref.isWorkload() {
			continue
		}
		live, err := e.readOwned(ctx, owner, t.ref)
		if err != nil {
			return podNeeds{}, err
		}
		switch live := live.(type) {
		case *appsv1.Deployment:
			needs.add(live.Spec.Template.Spec)
			needs.oldTemplateInUse = true // An old ReplicaSet can make a pod at any time.
		case *appsv1.StatefulSet:
			needs.add(live.Spec.Template.Spec)
			needs.oldTemplateInUse = live.Status.ReadyReplicas > 0
		}
	}
	return needs, nil
}

func (n podNeeds) add(spec corev1.PodSpec) {
	n.objects.Insert("ServiceAccount " + spec.ServiceAccountName)
	for _, volume := range spec.Volumes {
		if volume.ConfigMap != nil {
			n.objects.Insert("ConfigMap " + volume.ConfigMap.Name)
		} else if volume.Secret != nil {
			n.objects.Insert("Secret " + volume.Secret.SecretName)
		}
	}
}

// unused returns the objects in old that no pod needs. old is in the inventory's order, oldest first.
func (n podNeeds) unused(old []objectRef) []objectRef {
	var unused []objectRef
	seenSeries := sets.New[string]()
	for _, ref := range old {
		// The oldest object of a series belongs to the last rollout that ended. A lost pod may be recreated with it.
		neededByOldTemplate := n.oldTemplateInUse && !seenSeries.Has(seriesOf(ref))
		seenSeries.Insert(seriesOf(ref))
		if !n.objects.Has(ref.String()) && !neededByOldTemplate {
			unused = append(unused, ref)
		}
	}
	return unused
}
