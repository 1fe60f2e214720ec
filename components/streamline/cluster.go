package streamline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/watch"
)

// A broker reads the users in its policy only as it starts. Changes to them wait for a quiet spell, and share one restart.
const quietSpell, longestGathering = 2 * time.Second, 20 * time.Second

type clusterLoop struct {
	options
	*board
	objects, userObjects *apply.Engine
	references           *watch.References
	server               client.Reader
}

// memory is what the cluster loop keeps from one pass to the next.
type memory struct {
	// policies are those that are in use, by the name of their Secret. They outlast its deletion.
	policies map[string]*access.Policy
	// config is the Secret of the last plan. Another release may have drawn it, and then only this copy can repair it.
	config *corev1.Secret
	// waiting is a policy that has not been applied. It came at latest, and the first such at earliest.
	waiting          *access.Policy
	earliest, latest time.Time
	// restarted is the pod that was last deleted to take a change.
	restarted types.UID
	// maxUnavailable is what the disruption budget was last given.
	maxUnavailable *int32
}

// gather returns how long wanted is still to wait for further changes to users.
func (m *memory) gather(wanted, applied *access.Policy, now time.Time) time.Duration {
	if !access.SameListener(wanted, applied) || equality.Semantic.DeepEqual(wanted, applied) {
		m.waiting = nil
		return 0
	}
	if m.waiting == nil {
		m.earliest = now
	}
	if !equality.Semantic.DeepEqual(wanted, m.waiting) {
		m.waiting, m.latest = wanted, now
	}
	return max(min(m.latest.Add(quietSpell).Sub(now), m.earliest.Add(longestGathering).Sub(now)), 0)
}

// pass is the state that the steps of one pass over a cluster share.
type pass struct {
	*cluster
	post    *post
	finder  lookup.Fallible
	secrets *secrets

	set    *appsv1.StatefulSet
	pods   []brokerPod
	claims map[int32]*corev1.PersistentVolumeClaim
	view   view
	ledger access.DesiredUsers
	// drawn is the zero Plan unless the pass has drawn one.
	drawn resources.Plan
	quorumPass

	// refusal, unless it is ready, says why the spec's engine or image cannot be used.
	refusal conditions.State
	// state is the verdict on the objects, and shortfalls are what a running broker would still not give.
	state      conditions.State
	shortfalls []conditions.State
	retryAfter time.Duration
}

func (p *pass) retryIn(wait time.Duration) {
	if wait > 0 && (p.retryAfter == 0 || wait < p.retryAfter) {
		p.retryAfter = wait
	}
}

func (l clusterLoop) gone(key client.ObjectKey) {
	l.references.Forget(key)
	l.remove(key)
	dropGauges(key)
	kafkaRequests.Delete(seriesOf(key))
}

func (l clusterLoop) converge(ctx context.Context, c *cluster) (reconciler.Outcome, error) {
	finder := l.references.Begin(ctx, client.ObjectKeyFromObject(c), func(kind schema.GroupVersionKind) (bool, error) { return l.objects.Serves(ctx, c, kind) })
	defer finder.End()
	p := &pass{cluster: c, finder: lookup.Limited(finder)}
	if err := l.chooseEngine(ctx, p); err != nil {
		return reconciler.Outcome{}, err
	}
	p.post = l.open(c)
	if err := l.look(ctx, p); err != nil {
		return reconciler.Outcome{}, err
	}
	err := l.apply(ctx, p)
	if err != nil && p.state.IsReady() {
		return reconciler.Outcome{}, err // Nothing was observed.
	}
	if p.set != nil {
		netpolicy.ReportUnlessKnown(&c.Status.Status, c.Generation)
	}
	duty := worker.Duty{Brokers: p.brokers()}
	if engine.IsKafka(c) {
		var leadErr error
		duty, leadErr = l.lead(ctx, p)
		err = errors.Join(err, leadErr)
	}
	contact := p.post.keeper.Attend(duty)
	p.measure(contact)
	// A first survey that came during this pass brings another.
	if len(duty.Brokers) > 0 && (contact == nil || engine.IsKafka(c) && p.sight == nil && contact.State.IsReady()) {
		return reconciler.Outcome{Undecided: true, RetryAfter: p.retryAfter}, err
	}
	state := p.report(contact)
	l.publish(ctx, c, p.post, p.view)
	return reconciler.Outcome{State: state, RetryAfter: p.retryAfter}, err
}

// apply gives the cluster its objects. After a mistake it changes nothing, so the last good pod keeps serving.
func (l clusterLoop) apply(ctx context.Context, p *pass) error {
	var users streamlinev1.StreamlineUserList
	if err := l.client.List(ctx, &users, client.InNamespace(p.Namespace), client.MatchingFields{byCluster: p.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	around := resources.Surroundings{
		Site: l.site, Finder: p.finder, Set: p.set, Claims: p.claims, Kingpost: l.image, Secret: p.configSecret,
	}
	in := credentials.Inputs{Cluster: p.cluster, Users: pointers(users.Items), Secrets: p.secrets, Applied: p.view.applied, Now: time.Now()}
	in.Domain = l.site.ClusterDomain()
	if engine.IsKafka(p.cluster) {
		if p.refusal.IsReady() {
			around.RecallImage(p.cluster)
		}
		p.count(around)
		// Pods can outlive their StatefulSet, and a new one must still be able to talk to them.
		in.Applied, in.PeersEverywhere = cmp.Or(in.Applied, cmp.Or(p.view.running...)), p.peersEverywhere()
	}
	if !p.refusal.IsReady() {
		p.state, p.view.held = p.refusal, p.refusal
		return l.adoptClaim(ctx, p, around)
	}
	r, now := credentials.Resolve(in), in.Now
	if err := errors.Join(p.secrets.outdated, p.finder.Err()); err != nil {
		return err
	}
	p.retryIn(p.secrets.retryAfter)
	if !r.Due.IsZero() {
		p.retryIn(r.Due.Sub(now) + time.Second)
	}
	if p.view.wanted, p.view.users, p.ledger = r.Policy, r.Users, r.Ledger; r.Policy == nil {
		p.state, p.view.held = r.State, r.State
		return nil
	}

	around.Policy, around.Quorum, around.LetsStrangersIn = r.Policy, p.quorum, p.letsStrangersIn()
	if wait := p.post.memory.gather(r.Policy, p.view.applied, now); wait > 0 && p.Status.ObservedGeneration == p.Generation {
		around.Policy = p.view.applied
		p.retryIn(wait)
	}
	plan, mistake := resources.Draw(p.cluster, around)
	if mistake == nil && !around.LetsStrangersIn && p.hasUnknownPod(plan.Config) {
		around.LetsStrangersIn = true
		plan, mistake = resources.Draw(p.cluster, around)
	}
	if err := p.finder.Err(); err != nil {
		return err
	} else if mistake != nil {
		p.state = conditions.Stalled(common.ReasonInvalidSpec, "%v", mistake)
		p.view.held = p.state
		return nil
	}
	p.post.memory.policies[plan.Config], p.post.memory.config = around.Policy, plan.Secret
	seen, err := l.objects.Sync(ctx, p.cluster, plan.Objects)
	for _, set := range apply.Find[*appsv1.StatefulSet](seen) {
		p.set, p.view.applied = set, p.post.memory.policies[set.Spec.Template.Annotations[resources.ConfigAnnotation]]
	}
	p.state, p.shortfalls = seen.State, slices.Concat(plan.Shortfalls, []conditions.State{r.State})
	p.retryIn(seen.RetryAfter)
	p.drawn = plan
	p.reportSettings(seen)
	return errors.Join(err, p.reportTemplate(plan))
}

// protectedPods returns the pods that the NetworkPolicy has to suit. A preview shows the end of the rollout, so it
// counts a running pod only if no rollout replaces it.
func (p *pass) protectedPods() []brokerPod {
	if p.post.keeper == nil && p.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType {
		return nil
	}
	return p.pods
}

// letsStrangersIn reports whether a broker asks for no login, or could start so from the template that is in place.
func (p *pass) letsStrangersIn() bool {
	isOpen := func(policy *access.Policy) bool { return policy != nil && !policy.Restricts() }
	return isOpen(p.view.applied) ||
		slices.ContainsFunc(p.protectedPods(), func(pod brokerPod) bool { return isOpen(pod.policy) })
}

// hasUnknownPod reports whether a pod's Secret is lost, and is not the one that the plan puts back. Such a broker may
// ask for no login.
func (p *pass) hasUnknownPod(planned string) bool {
	return slices.ContainsFunc(p.protectedPods(), func(pod brokerPod) bool {
		return pod.policy == nil && pod.Annotations[resources.ConfigAnnotation] != planned
	})
}

// configSecret returns a Secret that pods are started with, as it was written if that is known.
func (p *pass) configSecret(name string) *corev1.Secret {
	if last := p.post.memory.config; last != nil && last.Name == name {
		return last
	}
	return p.secrets.Get(name)
}

func pointers[T any](items []T) (all []*T) {
	for i := range items {
		all = append(all, &items[i])
	}
	return all
}
