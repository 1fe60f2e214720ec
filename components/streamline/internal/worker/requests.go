package worker

import (
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// Requests holds what the topic and user controllers want of one cluster, and the worker's results.
type Requests struct {
	Topics Queue[TopicRequest, TopicResult]
	Users  Queue[UserRequest, UserResult]

	newWork chan struct{}
}

// NewRequests returns empty queues.
func NewRequests(settings Settings) *Requests {
	r := &Requests{newWork: make(chan struct{}, 1)}
	r.Topics.wakeWorker, r.Topics.enqueueResource = r.wake, settings.EnqueueTopic
	r.Users.wakeWorker, r.Users.enqueueResource = r.wake, settings.EnqueueUser
	return r
}

func (r *Requests) wake() {
	select {
	case r.newWork <- struct{}{}:
	default:
	}
}

// Action is what to do with a topic.
type Action int

const (
	// Observe only reads the topic.
	Observe Action = iota
	// Converge creates the topic, or changes it to match the request.
	Converge
	// Delete deletes the topic with its records.
	Delete
	// DeleteIfEmpty deletes the topic only if the brokers confirm that it has no records.
	DeleteIfEmpty
)

// TopicRequest is what a StreamlineTopic wants done with its topic.
type TopicRequest struct {
	// UID is that of the resource, so that a new resource of the same name gets no old result.
	UID    types.UID
	Action Action
	Want   topics.Want
	// Hold means that the topic is neither to be created nor deleted.
	Hold bool
	// Limits bound all the topics of the tenant that this topic belongs to. They are nil for any other topic.
	Limits *topics.Size
}

// TopicResult is what the worker read back after it had carried out a TopicRequest.
type TopicResult struct {
	// Topic is nil if the broker has no such topic, or if Unread.
	Topic *topics.Topic
	// Unread means that the broker refused to describe the topic.
	Unread bool
	// Refusal is the cause that the broker gave for refusing a change or a description.
	Refusal string
	// Brokers is the number of brokers that the cluster keeps.
	Brokers int32
	// Waiting says what has yet to happen, if the topic will get further without a change to the request.
	Waiting string
	// OverLimit says which of the request's Limits the topic would pass. Nothing of the request was then carried out.
	OverLimit string
	// Moving means that the topic waits for its replicas to be copied.
	Moving bool
	// Written is the result of Topic.Written, for a broker that has no topic IDs. It is nil if that could not be read.
	Written *int64
	// Contents is what DeleteIfEmpty found in a topic that it did not delete.
	Contents topics.Contents
	// CreatedBare means that the broker refused a setting, so the topic was created with topics.Want.CreateBare.
	CreatedBare bool

	// ignored means that the broker accepted a change and did not make it. The change is not sent again until the
	// topic differs.
	ignored bool
}

// TopicTask is a TopicRequest in the queue.
type TopicTask = Task[TopicRequest, TopicResult]

// SubmitTopic returns the result of a request, or nil until there is one. The request replaces any other for the topic
// of that name, and is carried out again at each audit.
func (r *Requests) SubmitTopic(name string, resource client.ObjectKey, request TopicRequest) *TopicResult {
	return r.Topics.submit(name, resource, request)
}

// WithdrawTopic removes a resource's request.
func (r *Requests) WithdrawTopic(name string, resource client.ObjectKey) {
	r.Topics.withdraw(name, resource)
}

// MissingTopics returns the given topics that the broker was found not to have. They are read at each audit, until a
// later call leaves them out. A topic for which a resource has a request is never returned.
func (r *Requests) MissingTopics(names []string) (missing []string) {
	for name, result := range r.Topics.watch(names, TopicRequest{Action: Observe}) {
		if result != nil && result.Topic == nil && !result.Unread {
			missing = append(missing, name)
		}
	}
	return missing
}

// UserRequest asks whether a login works, and whether the broker gives it exactly some rights.
type UserRequest struct {
	Login access.Login
	access.Permissions
	// OnEveryBroker asks for a login on each ready broker, and not just on one.
	OnEveryBroker bool
	// HasOnePassword counts a password for any other mechanism as a difference.
	HasOnePassword bool
	// Gone asks instead whether the brokers have forgotten the user. It is for an engine that changes users live.
	Gone bool
}

// UserResult answers a UserRequest.
type UserResult struct {
	// Refusal says why the login failed, if it did.
	Refusal string
	// Differences names each right that only the request or only the broker has.
	Differences []string
	// HasPreviousPassword means that one of the Differences is a password that should be gone.
	HasPreviousPassword bool
	// Unconfirmed means that a login which used to work has failed once, perhaps because its broker is stopping.
	Unconfirmed bool
}

// Failed reports whether the last login failed.
func (r *UserResult) Failed() bool { return r.Refusal != "" || r.Unconfirmed }

// UserTask is a UserRequest in the queue.
type UserTask = Task[UserRequest, UserResult]

// SubmitUser returns the result of a request for the user of a name, or nil until there is one.
func (r *Requests) SubmitUser(name string, resource client.ObjectKey, request UserRequest) *UserResult {
	return r.Users.submit(name, resource, request)
}

// WithdrawUser removes a resource's request. The resource may be gone, so this covers both names that it can have had.
func (r *Requests) WithdrawUser(resource client.ObjectKey) {
	r.Users.withdraw(resource.Name, resource)
	r.Users.withdraw(names.Prefix(resource.Namespace)+resource.Name, resource)
}
