package controller

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

// brokerPoll is the time between two reconciles of a new topic that waits for a broker. They cost no request.
const brokerPoll = time.Second

type topicController struct {
	api      engine.API
	registry *clusterRegistry
	events   events.EventRecorder

	// submissions has an entry for each resource that has a request with a worker.
	submissions syncMap[client.ObjectKey, submission]
	// deletions has an entry for each resource whose deletion has had to wait.
	deletions syncMap[client.ObjectKey, deletion]
	// everReady has, for each cluster, the highest number of brokers that its status has shown as all ready.
	everReady syncMap[types.UID, int32]
}

func (r *topicController) reconcile(ctx context.Context, t *topic) (reconciler.Outcome, error) {
	if mayDelete := topics.MayDelete(t); finalizer.IsSet(t) != mayDelete {
		return undecided, finalizer.Set(ctx, r.api.Client, t, mayDelete)
	}

	// Observe: the cluster, and any other resource that names the same topic.
	p, owner, err := r.observe(ctx, t)
	switch {
	case err != nil:
		return reconciler.Outcome{}, err
	case owner != t:
		r.withdraw(client.ObjectKeyFromObject(t))
		return reconciler.Outcome{State: reportNotOwner(t, owner).Worst(reportLossesOfTopic(t, p.cluster))}, nil
	case p.clusterInfo == nil:
		return undecided, nil
	case !p.available.IsReady():
		r.withdraw(client.ObjectKeyFromObject(t))
		return reconciler.Outcome{State: reportUnavailable(t, p.available).Worst(reportLossesOfTopic(t, p.cluster))}, nil
	}
	brokerWait := p.supervisor.AwaitBrokers(p.cluster, r.everReady.get(p.cluster.UID), time.Now())

	// Decide: what to ask of the worker.
	plan := planTopic(t, p.cluster, brokerWait).withTenants(t, p)

	// Act: the worker changes the topic, reads it back, and then has this resource reconciled again.
	result := r.submit(t, p.supervisor.Requests(), plan.request)
	if result == nil {
		return undecided, nil
	}

	// Report: the status shows what the broker has, and never what the spec asks for.
	state := reportTopic(t, plan, result, p.engine.TopicQuirks(), p.writable)
	outcome := reconciler.Outcome{State: state.Worst(reportLossesOfTopic(t, p.cluster))}
	if result.Topic == nil && !brokerWait.IsReady() {
		outcome.RetryAfter = brokerPoll
	}
	return outcome, nil
}

// observe returns a resource's cluster, and the resource that manages its topic.
func (r *topicController) observe(ctx context.Context, t *topic) (p parent, owner *topic, err error) {
	if p, err = r.registry.parentOf(ctx, names.RefOfTopic(t)); err != nil {
		return parent{}, nil, err
	}
	owner, err = r.ownerOf(ctx, t, p)
	return p, owner, err
}

// topicPlan is what to ask of the worker for one topic, and why not more.
type topicPlan struct {
	request worker.TopicRequest
	// validity is ready unless the spec has a mistake. permission is ready unless the resource or its cluster is
	// paused. Unless both are ready, the topic is only read.
	validity, permission conditions.State
	// pauseNote is the message of the condition Paused, or "".
	pauseNote string
	// brokerWait, unless it is ready, says why a missing topic is not created yet.
	brokerWait conditions.State
	// shortfall names a part of the spec that has no effect. The rest of the spec is applied.
	shortfall conditions.State
}

func planTopic(t *topic, c *cluster, brokerWait conditions.State) topicPlan {
	want, err := topics.WantOfResource(t)
	plan := topicPlan{
		request: worker.TopicRequest{Action: worker.Observe, Want: want}, validity: invalidSpec(err), brokerWait: brokerWait,
	}
	switch {
	case common.IsPaused(t):
		plan.permission, plan.pauseNote = conditions.HeldByPause(), "nothing is changed"
	case common.IsPaused(c):
		plan.permission, plan.pauseNote = clusterPause(c), "it is on the cluster "+c.Name+", and nothing is changed"
	case err == nil:
		plan.request.Action = worker.Converge
		plan.request.Want.PendingDefaults = want.Pending(&t.Status, false)
		// A topic that has no ID is created again only once its loss is in the status. Otherwise a crash between the
		// two steps could hide that loss.
		hadTopicWithoutID := t.Status.TopicID == "" && topics.SignOfLoss(&t.Status, nil, nil) != ""
		plan.request.Hold = !brokerWait.IsReady() || hadTopicWithoutID
	}
	return plan
}

// withTenants gives a tenant's topic its limits. It keeps the cluster's own namespace from creating a topic under a
// tenant's prefix, where that tenant could read it.
func (plan topicPlan) withTenants(t *topic, p parent) topicPlan {
	tenant := names.NamespaceOfPrefix(topics.NameOf(t))
	switch {
	case names.RefOfTopic(t).IsTenant():
		limits := tenancy.LimitsOf(p.cluster.Spec.Tenants)
		plan.request.Limits = &topics.Size{Topics: limits.Topics, Partitions: limits.Partitions}
		brokers, _ := p.engine.Brokers(p.cluster.Spec.Replicas)
		if err := plan.request.Want.CheckTenantFactor(brokers); err != nil {
			plan.validity, plan.request.Action = plan.validity.Worst(invalidSpec(err)), worker.Observe
		}
	case p.tenants[tenant].IsPrefixTaken:
		plan.request.Hold = true
		plan.brokerWait = conditions.Stalled(streamlinev1.ReasonPrefixInUse,
			"the topic's name starts with the prefix of the tenant %s, whose users could read it; "+
				"choose another name, or create the topic in that namespace", tenant)
	}
	if len(t.Spec.Grants) > 0 && p.cluster.Spec.Tenants == nil {
		plan.shortfall = conditions.Stalled(streamlinev1.ReasonNotSupported,
			"spec.grants needs a cluster with the engine Kafka and spec.tenants")
	}
	return plan
}

func clusterPause(c *cluster) conditions.State {
	return conditions.HeldByPause().About("the cluster " + c.Name)
}

func invalidSpec(err error) conditions.State {
	if err == nil {
		return conditions.State{}
	}
	return conditions.Stalled(common.ReasonInvalidSpec, "%v", err)
}

// submission says where a resource's request is, so that it can be withdrawn when the resource or its cluster changes.
type submission struct {
	uid      types.UID
	requests *worker.Requests
	name     string
}

// submit returns the result of a request, or nil until there is one.
func (r *topicController) submit(t *topic, requests *worker.Requests, request worker.TopicRequest) *worker.TopicResult {
	key, s := client.ObjectKeyFromObject(t), submission{uid: t.UID, requests: requests, name: topics.NameOf(t)}
	if r.submissions.get(key) != s {
		r.withdraw(key)
		r.submissions.set(key, s)
	}
	request.UID = t.UID
	return requests.SubmitTopic(s.name, key, request)
}

func (r *topicController) withdraw(key client.ObjectKey) {
	if s := r.submissions.get(key); s.requests != nil {
		s.requests.WithdrawTopic(s.name, key)
		r.submissions.delete(key)
	}
}

// forget drops all that is kept for a resource that has been deleted.
func (r *topicController) forget(key client.ObjectKey) {
	r.withdraw(key)
	r.deletions.delete(key)
}

// syncMap is a typed sync.Map. Each key has only one writer at a time.
type syncMap[K comparable, V any] struct{ entries sync.Map }

// get returns the zero value if there is no entry.
func (m *syncMap[K, V]) get(key K) V {
	stored, _ := m.entries.Load(key)
	value, _ := stored.(V)
	return value
}

func (m *syncMap[K, V]) set(key K, value V) { m.entries.Store(key, value) }
func (m *syncMap[K, V]) delete(key K)       { m.entries.Delete(key) }
