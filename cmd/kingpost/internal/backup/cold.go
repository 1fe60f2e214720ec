package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

// brokers are a cluster and its StatefulSets. A router is never stopped, since its volume holds only downloads.
type brokers struct {
	cluster *unstructured.Unstructured
	// sets are in the order of their names, which puts a cluster's brokers before its controllers.
	sets []appsv1.StatefulSet
}

func (c Cluster) findBrokers(ctx context.Context, namespace string) (all []brokers, err error) {
	var sets appsv1.StatefulSetList
	if err := c.Client.List(ctx, &sets, client.InNamespace(namespace)); err != nil {
		return nil, err
	}
	resources, err := c.listClusters(ctx, namespace)
	if err != nil {
		return nil, err
	}
	for _, resource := range resources {
		isOthers := func(set appsv1.StatefulSet) bool { return ownerOf(&set) != idOf(resource) }
		all = append(all, brokers{cluster: resource, sets: slices.DeleteFunc(slices.Clone(sets.Items), isOthers)})
	}
	return all, nil
}

// whileStopped stops every broker of a namespace, calls cut, and starts the brokers again, also after a failure.
func (c Cluster) whileStopped(
	ctx context.Context, namespace string, maxDowntime time.Duration, cut func(context.Context) error,
) (all []brokers, err error) {
	if all, err = c.findBrokers(ctx, namespace); err != nil {
		return nil, err
	}
	errTooLong := fmt.Errorf("the brokers may be stopped for only %s, which --max-downtime sets", maxDowntime)
	ctx, cancel := context.WithTimeoutCause(ctx, maxDowntime, errTooLong)
	defer cancel()
	defer func() {
		if err != nil && errors.Is(context.Cause(ctx), errTooLong) {
			err = fmt.Errorf("%w; %w", err, errTooLong)
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
		defer cancel()
		if startErr := c.startStoppedBrokers(ctx, namespace); startErr != nil {
			err = errors.Join(err, fmt.Errorf("brokers are still stopped, and the next backup starts them: %w", startErr))
		}
	}()
	c.say("Stopping the brokers. If this command is killed, they stay stopped until you run it again.")
	for _, b := range all {
		if err := c.pause(ctx, b); err != nil {
			return nil, err
		}
	}
	var stopped map[string]int64
	if err := c.await(ctx, func() (left pending, err error) {
		stopped, left, err = c.stop(ctx, all)
		return left, err
	}); err != nil {
		return nil, err
	}
	if err := cut(ctx); err != nil {
		return nil, err
	}
	return all, c.checkStillStopped(ctx, namespace, stopped)
}

// stoppedNote is the value of common.StoppedAnnotation.
type stoppedNote struct {
	// Replicas has each StatefulSet's former number of replicas, by its name.
	Replicas map[string]int32 `json:"replicas"`
	// WasPaused means that the cluster was paused before the backup, and stays so.
	WasPaused bool `json:"wasPaused,omitempty"`
}

// pause keeps the controller from starting a cluster's pods again. The same write records how to undo the stop.
func (c Cluster) pause(ctx context.Context, b brokers) error {
	note := stoppedNote{Replicas: map[string]int32{}, WasPaused: common.IsPaused(b.cluster)}
	for _, set := range b.sets {
		note.Replicas[set.Name] = ptr.Deref(set.Spec.Replicas, 1)
	}
	encoded, err := json.Marshal(note)
	if err != nil {
		return err
	}
	return c.patchMetadata(ctx, b.cluster, metadataPatch{Annotations: map[string]*string{
		common.PausedAnnotation: new("true"), common.StoppedAnnotation: new(string(encoded)),
	}})
}

// stop takes the next step toward no pods, and returns the generation of each StatefulSet that has none. It repeats a
// step that the controller undid before it saw the pause. A cluster's controllers stop only after its brokers, which
// need them to stop cleanly.
func (c Cluster) stop(ctx context.Context, all []brokers) (stopped map[string]int64, left pending, err error) {
	stopped = map[string]int64{}
	for _, b := range all {
		for _, set := range b.sets {
			live := &appsv1.StatefulSet{}
			if err := c.Client.Get(ctx, client.ObjectKeyFromObject(&set), live); err != nil {
				return nil, left, err
			}
			if err := c.scale(ctx, live, 0); err != nil {
				return nil, left, err
			}
			pods, err := c.countPods(ctx, live)
			if err != nil {
				return nil, left, err
			}
			if pods > 0 || live.Status.ObservedGeneration < live.Generation {
				left = waitingFor("the pods of StatefulSet %s to stop (%d left)", set.Name, pods)
				break
			}
			stopped[set.Name] = live.Generation
		}
	}
	return stopped, left, nil
}

func (c Cluster) countPods(ctx context.Context, set *appsv1.StatefulSet) (int, error) {
	pods := &metav1.PartialObjectMetadataList{}
	pods.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
	ofSet := client.MatchingLabels(set.Spec.Selector.MatchLabels)
	err := c.Client.List(ctx, pods, client.InNamespace(set.Namespace), ofSet)
	return len(pods.Items), err
}

func (c Cluster) scale(ctx context.Context, set *appsv1.StatefulSet, replicas int32) error {
	if ptr.Deref(set.Spec.Replicas, 1) == replicas {
		return nil
	}
	patch := fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas)
	return c.Client.Patch(ctx, set, client.RawPatch(types.MergePatchType, patch))
}

func (c Cluster) checkStillStopped(ctx context.Context, namespace string, generations map[string]int64) error {
	for name, generation := range generations {
		live := &appsv1.StatefulSet{}
		if _, err := c.find(ctx, namespace, name, live); err != nil {
			return err
		}
		if live.Generation != generation {
			return fmt.Errorf("StatefulSet %s changed while the snapshots were taken, so they may not be exact; "+
				"run the backup again", name)
		}
	}
	return nil
}

// startStoppedBrokers undoes the stop of this cold backup, or of one that was killed. It scales the StatefulSets
// itself, because the controller changes no object of a cluster whose spec is wrong.
func (c Cluster) startStoppedBrokers(ctx context.Context, namespace string) error {
	all, err := c.findBrokers(ctx, namespace)
	for _, b := range all {
		if text := b.cluster.GetAnnotations()[common.StoppedAnnotation]; text != "" {
			err = errors.Join(err, c.start(ctx, b, text))
		}
	}
	return err
}

func (c Cluster) start(ctx context.Context, b brokers, noteText string) error {
	var note stoppedNote
	if err := json.Unmarshal([]byte(noteText), &note); err != nil {
		return fmt.Errorf("%s: the annotation %s: %w", describe(b.cluster), common.StoppedAnnotation, err)
	}
	c.say("Starting the brokers of %s.", describe(b.cluster))
	for _, set := range b.sets {
		if ptr.Deref(set.Spec.Replicas, 1) > 0 {
			continue
		}
		if err := c.scale(ctx, &set, note.Replicas[set.Name]); err != nil {
			return err
		}
	}
	removed := map[string]*string{common.StoppedAnnotation: nil}
	if !note.WasPaused {
		removed[common.PausedAnnotation] = nil
	}
	return c.patchMetadata(ctx, b.cluster, metadataPatch{Annotations: removed})
}

// awaitBrokers waits until each StatefulSet has as many ready pods as before the stop, or all that it asks for now.
func (c Cluster) awaitBrokers(ctx context.Context, all []brokers) error {
	return c.await(ctx, func() (pending, error) {
		for _, b := range all {
			for _, before := range b.sets {
				live := &appsv1.StatefulSet{}
				if err := c.Client.Get(ctx, client.ObjectKeyFromObject(&before), live); err != nil {
					return pending{}, err
				}
				if want := min(before.Status.ReadyReplicas, ptr.Deref(live.Spec.Replicas, 1)); live.Status.ReadyReplicas < want {
					return waitingFor("StatefulSet %s (%d of %d pods are ready)", live.Name, live.Status.ReadyReplicas, want), nil
				}
			}
		}
		return pending{}, nil
	})
}
