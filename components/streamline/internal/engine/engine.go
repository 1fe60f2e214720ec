// Package engine is the interface between the controllers and the programs that can be a cluster's brokers. The
// packages kafka and streamline below it implement that interface, and package enginechoice picks one for a cluster.
//
// One reconcile of a cluster calls an engine in this order:
//
//	observe  the controller reads the pods and claims    Observed
//	decide   Supervisor.Plan                             Plan
//	act      Plan.EnsureCredentials, Plan.Build          the controller applies the objects: Applied
//	         Plan.Operate                                Outcome
//	report   Outcome.Report                              Health
package engine

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// Cluster is short for the resource that an engine runs.
type Cluster = streamlinev1.StreamlineCluster

// Engine is a broker program. Its values are comparable, and hold no state.
type Engine interface {
	// Brokers returns how many brokers to run for a spec.replicas, and a state that says why if that is fewer.
	Brokers(replicas *int32) (int32, conditions.State)
	// BrokersToObserve returns how many brokers' pods and claims to read. With followsClaims, the reading goes on past
	// that number for as long as there are claims. set may be nil.
	BrokersToObserve(c *Cluster, set *appsv1.StatefulSet) (count int32, followsClaims bool)
	// Storage returns the engine's part of a cluster's claims.
	Storage(*Cluster) resources.Storage
	// TopicQuirks says how the broker treats topics.
	TopicQuirks() topics.Quirks
	// ChangesUsersLive reports whether the worker gives running brokers their users. Otherwise a broker reads its users
	// from its config Secret when it starts.
	ChangesUsersLive() bool
	// SameForUsers reports whether a user counts as served by a broker that runs with the one policy while the other is
	// wanted. It ignores the accounts. Either policy may be nil.
	SameForUsers(a, b *access.Policy) bool

	// Supervise starts the worker for one cluster. That worker runs until ctx ends.
	Supervise(ctx context.Context, cluster client.ObjectKey, settings worker.Settings) Supervisor
	// Preview is Supervisor.Plan for "kingpost render" and "plan", which talk to no broker. The plan shows where the
	// engine's steps would end. Its Operate must not be called.
	Preview(Observed) Plan

	UpgradeNotes
}

// UpgradeNotes are what "kingpost plan" says about an upgrade from release 0.1.
type UpgradeNotes interface {
	// RestartNote says what changes when the brokers are next restarted.
	RestartNote() string
	// ClusterNotes say what changes for a cluster.
	ClusterNotes(*Cluster, clusterconfig.Config) []string
	// TopicNotes say what changes for one of a cluster's topics.
	TopicNotes(*Cluster, *streamlinev1.StreamlineTopic) []string
}

// Supervisor is an engine's state for one cluster, which lasts from one reconcile to the next.
type Supervisor interface {
	// Requests returns the queues of the cluster's worker.
	Requests() *worker.Requests
	// Plan decides what the cluster should have now. It changes nothing.
	Plan(Observed) Plan
	// AwaitBrokers is ready unless a new topic should wait for a broker that is on its way. everReady is the highest
	// number of brokers that the cluster's status has shown as all ready. The topic controller calls this method.
	AwaitBrokers(c *Cluster, everReady int32, now time.Time) conditions.State
	// Close drops the cluster's metrics.
	Close()
}

// Plan is an engine's decisions for one reconcile of a cluster.
type Plan interface {
	// PrefixUse says whether the brokers have a topic under a prefix.
	PrefixUse(prefix string) tenancy.Use
	// EnsureCredentials generates and renews the cluster's Secrets, and returns what the brokers are to be given.
	EnsureCredentials(credentials.Inputs) credentials.Result
	// Build returns the cluster's objects. An error names the field that is wrong.
	Build(resources.Inputs) (resources.Result, error)
	// Operate does what applying the objects cannot do, such as restarting a broker, and tells the worker its brokers
	// and its goal. It records in the cluster's status what must be stored even if the Outcome is undecided. The Outcome
	// is valid even with an error.
	Operate(context.Context, API, Applied) (Outcome, error)
}

// API is an engine's access to the Kubernetes API server.
type API struct {
	Client client.Client
	// Uncached reads the kinds that the controller does not watch.
	Uncached client.Reader
}

// Outcome is where a cluster stands after Plan.Operate.
type Outcome interface {
	// IsUndecided reports whether the worker's first answer is still on its way. That answer brings another reconcile.
	IsUndecided() bool
	// RetryAfter is the time until a reconcile that no event would bring, or zero.
	RetryAfter() time.Duration
	// Report writes the engine's fields and conditions in the cluster's status, and returns the rest as Health.
	Report() Health
}

// Health is an engine's part of a cluster's standard conditions.
type Health struct {
	// Contact is the outcome of the worker's last attempt to talk to a broker. It is nil if no broker is ready.
	Contact *worker.Contact
	// RunningMessage describes a cluster whose Contact is usable.
	RunningMessage string
	// Rollout is ready if the brokers run as specified.
	Rollout conditions.State
	// Writable is ready unless the cluster refuses some writes, and TopicsWritable unless it refuses those of every topic.
	Writable, TopicsWritable conditions.State
}
