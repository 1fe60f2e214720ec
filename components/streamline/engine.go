package streamline

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
)

// chooseEngine is a pass's first step. It records the engine and the image, or sets p.refusal.
func (l clusterLoop) chooseEngine(ctx context.Context, p *pass) (err error) {
	completeStatus(p.cluster)
	around := resources.Surroundings{Site: l.site, Finder: p.finder, Claims: map[int32]*corev1.PersistentVolumeClaim{}}
	if !resources.IsEngineFixed(p.cluster) {
		named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: p.Namespace, Name: name} }
		around.Set, err = apply.Get(ctx, l.objects, p.cluster, &appsv1.StatefulSet{ObjectMeta: named(p.Name)})
		for id := range int32(planner.Voters) {
			claim, claimErr := apply.Get(ctx, l.objects, p.cluster, &corev1.PersistentVolumeClaim{ObjectMeta: named(names.Claim(p.cluster, id))})
			around.Claims[id], err = claim, errors.Join(err, claimErr)
		}
	}
	// A choice that rests on a failed read must not be recorded.
	chosen := *p.cluster
	p.refusal = around.Choose(&chosen)
	if err = errors.Join(err, p.finder.Err()); err == nil {
		p.Status = chosen.Status
	}
	return err
}

// adoptClaim takes over the restored claim of a cluster that waits for nothing but an image.
func (l clusterLoop) adoptClaim(ctx context.Context, p *pass, around resources.Surroundings) error {
	claim := around.ClaimOf(p.cluster, 0)
	if p.refusal.Reason != resources.ReasonNoImage || p.claims[0] != nil || claim == nil || !l.objects.Claim(p.cluster, claim).IsReady() {
		return p.finder.Err()
	}
	objects, err := resources.DrawClaims(p.cluster, around)
	if err = errors.Join(err, p.finder.Err()); err == nil {
		_, err = l.objects.Sync(ctx, p.cluster, objects)
	}
	return err
}
