package backup

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/reconciler"
)

// restingState has, for each cluster, a text that changes when a move, a restart or an upgrade begins.
type restingState map[objectID]string

// readRest returns the state of a namespace's clusters, and the first change that is under way.
func (c Cluster) readRest(ctx context.Context, namespace string) (state restingState, change string, err error) {
	known, state := kindsOf(c.Components), restingState{}
	resources, err := c.listClusters(ctx, namespace)
	if err != nil {
		return nil, "", err
	}
	for _, resource := range resources {
		if what := known.of(resource).Change(resource); what != "" {
			return nil, fmt.Sprintf("%s: %s", describe(resource), what), nil
		}
		id := idOf(resource)
		state[id] = fmt.Sprint(resource.GetUID(), resource.GetGeneration())
		status := reconciler.ReadResource(resource).Status
		if ready := meta.FindStatusCondition(status.Conditions, common.ConditionReady); ready != nil {
			state[id] += ready.LastTransitionTime.String()
		}
	}
	return state, "", nil
}

// awaitRest waits until no cluster is changing. A replica that moved between two snapshots could be in neither.
func (c Cluster) awaitRest(ctx context.Context, namespace string) (state restingState, err error) {
	var change string
	err = c.await(ctx, func() (_ pending, err error) {
		var now string
		if state, now, err = c.readRest(ctx, namespace); err != nil {
			return pending{}, err
		}
		if change = now; change == "" {
			return pending{}, nil
		}
		return waitingFor("the end of a change in %s", change), nil
	})
	if err != nil && change != "" {
		err = fmt.Errorf("%w; a backup with --cold does not have to wait", err)
	}
	return state, err
}

func (c Cluster) checkStillResting(ctx context.Context, namespace string, before restingState) error {
	const advice = "while the snapshots were taken, so they may disagree; run the backup again"
	after, change, err := c.readRest(ctx, namespace)
	if err != nil {
		return err
	}
	if change != "" {
		return fmt.Errorf("a change began (%s) %s", change, advice)
	}
	for id, state := range before {
		if after[id] != state {
			return fmt.Errorf("%s changed %s", id, advice)
		}
	}
	return nil
}
