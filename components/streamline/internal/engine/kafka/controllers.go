package kafka

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
)

// With spec.controllers, the quorum has pods of its own, and no broker votes. Kingpost still talks only to the brokers,
// which pass its questions about the quorum on to the leader.

// stage says how far a cluster with spec.controllers has come. Each stage leaves objects behind that prove it, so a
// cluster never goes back, even if its resource is created again.
type stage int

const (
	// founding means that only the first controller runs. It alone may found a quorum, and only in this stage.
	founding stage = iota
	// founded means that the first broker runs too, so that there is someone to ask about the quorum.
	founded
	// answered means that a broker has described the cluster. Every pod runs.
	answered
)

// controllersPlan is the part of a plan that is about spec.controllers.
type controllersPlan struct {
	stage stage
	// clusterID is known from the start, since the first broker needs it to join.
	clusterID string
	pods      int32
	// admission goes by the pods' ordinals.
	admission admission
	eviction  eviction
}

func hasControllers(c *engine.Cluster) bool { return c.Spec.Controllers != nil }

// planControllers takes the cluster ID that the brokers or their claims have given, which may be "".
func planControllers(o observed, clusterID string) controllersPlan {
	count := resources.ControllerCount(o.Cluster)
	clusterID = cmp.Or(clusterID, o.controllersAnnotation(streamlinev1.ClusterIDAnnotation))
	p := controllersPlan{
		stage: o.stage(clusterID), pods: 1, eviction: decideControllerEviction(o),
		clusterID: cmp.Or(clusterID, o.controllersAnnotation(streamlinev1.NewClusterIDAnnotation)),
	}
	switch p.stage {
	case founding:
		p.clusterID, p.admission.mayBootstrap = cmp.Or(p.clusterID, newClusterID(o.Cluster)), true
	case answered:
		p.pods, p.admission.mayJoin = count, o.admittedControllers()
	}
	return p
}

func (o observed) stage(clusterID string) stage {
	controllers := o.controllers()
	switch {
	case o.isPreview: // A preview shows where the steps end.
		return answered
	case wasBootstrapped(o.Cluster, clusterID) || o.hasLaterPods() || controllers.hasLaterPods():
		return answered
	case o.podCount() > 0 || o.Claims.Of(0) != nil:
		return founded
	case slices.ContainsFunc(controllers.Pods, engine.Pod.IsReady): // Its port opens only on a formatted volume.
		return founded
	}
	return founding
}

// hasLaterPods reports whether the StatefulSet has, or has had, a pod other than the first.
func (o observed) hasLaterPods() bool {
	return o.podCount() > 1 || o.Claims.Of(1) != nil || o.Claims.Of(2) != nil
}

// newClusterID returns an ID in Kafka's form. It follows from the resource, so that a reconcile can be repeated.
func newClusterID(c *engine.Cluster) string {
	sum := sha256.Sum256([]byte(c.UID))
	sum[0] &= 0x7f // Kafka's tools would take an ID that starts with a dash for an option.
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

// controllersAnnotation returns an annotation of the first controller's claim that has it, or "".
func (o observed) controllersAnnotation(key string) string {
	for ordinal := range resources.ControllerCount(o.Cluster) {
		if claim := o.Controllers.Claims.Of(ordinal); claim != nil && claim.Annotations[key] != "" {
			return claim.Annotations[key]
		}
	}
	return ""
}

// controllers returns the objects of spec.controllers in the place of the brokers', for the methods that are about
// pods and claims. The pods' IDs are their ordinals.
func (o observed) controllers() observed {
	o.StatefulSet, o.Pods, o.Claims = o.Controllers.StatefulSet, o.Controllers.Pods, o.Controllers.Claims
	return o
}

// nodes returns how many pods the cluster should have now.
func (o observed) nodes() planner.Nodes {
	return planner.Nodes{Brokers: o.podCount(), Controllers: resources.ControllerCount(o.Cluster)}
}

// nodePod returns the pod of a broker or a controller by its node ID, or nil.
func (o observed) nodePod(id int32) *engine.Pod {
	if planner.IsController(id) {
		return o.controllers().pod(id - streamlinev1.FirstControllerID)
	}
	return o.pod(id)
}

// allPods returns the pods of the brokers and of the controllers.
func (o observed) allPods() []engine.Pod { return slices.Concat(o.Pods, o.Controllers.Pods) }

// controllerSetID returns a value that changes whenever a controller comes, goes or restarts.
func (o observed) controllerSetID() (id string) {
	for _, pod := range o.Controllers.Pods {
		if pod.IsReady() {
			id += fmt.Sprintln(pod.UID, pod.BrokerStatus().RestartCount)
		}
	}
	return id
}

// plannerControllers is plannerPods for the controllers, with their node IDs.
func (o observed) plannerControllers() (pods []planner.Pod, retryAfter time.Duration) {
	pods, retryAfter = o.controllers().plannerPods()
	noBrokerServes := !slices.ContainsFunc(o.Pods, engine.Pod.IsReady)
	isComingBack := func(pod planner.Pod) bool { return !pod.NeedsRestart && pod.State != planner.PodReady }
	lastIsBack := len(pods) == int(resources.ControllerCount(o.Cluster)) && !slices.ContainsFunc(pods, isComingBack)
	for i := range pods {
		pod := &pods[i]
		pod.ID = planner.ControllerID(pod.ID)
		// A controller can be ready and yet be what keeps every broker from starting. Then it has to get the fix.
		if pod.State == planner.PodReady && pod.NeedsRestart && pod.OutOfService && noBrokerServes && lastIsBack {
			pod.State = planner.PodStarting
		}
	}
	return pods, retryAfter
}

// controllersHaveTemplatePeers reports whether every controller runs, with the peer certificates that the next broker
// would get.
func (o observed) controllersHaveTemplatePeers() bool {
	lacksThem := func(pod engine.Pod) bool {
		return !pod.IsReady() || pod.Policy == nil || !reflect.DeepEqual(pod.Policy.Peers, o.TemplatePolicy.Peers)
	}
	pods := o.Controllers.Pods
	return len(pods) == int(resources.ControllerCount(o.Cluster)) && !slices.ContainsFunc(pods, lacksThem)
}

// peerHosts returns the host names for which the peers' certificate has to be.
func peerHosts(c *engine.Cluster) []string {
	hosts := []string{"*." + names.Domain(c)}
	if hasControllers(c) {
		hosts = append(hosts, "*."+names.Domain(resources.ControllersOf(c)))
	}
	return hosts
}

// keptBrokers returns the number of brokers that the default replication and the disruption budget are for. Beside
// controllers, a cluster can ask for fewer than three brokers, and it keeps its defaults until the others have left.
func (p plan) keptBrokers() int32 {
	if hasControllers(p.observed.Cluster) {
		return max(p.size.Target, p.size.Pods)
	}
	return p.size.Target
}

// layoutOf returns the value of ControllersAnnotation for a cluster's claims, which is "" without spec.controllers.
func layoutOf(c *engine.Cluster) string {
	if !hasControllers(c) {
		return ""
	}
	return fmt.Sprint(resources.ControllerCount(c))
}

// checkClaimLayout returns an error for a claim that Kafka wrote with other voters than the spec asks for. The API
// server refuses to change those, but cannot know of the claims that a new resource finds.
func checkClaimLayout(c *engine.Cluster, claim *corev1.PersistentVolumeClaim) error {
	wrote := claim.Annotations[streamlinev1.ControllersAnnotation]
	if engine.OfClaim(claim) != streamlinev1.EngineKafka || wrote == layoutOf(c) {
		return nil
	}
	had, remedy := "whose brokers are the quorum", "without spec.controllers"
	if wrote != "" {
		had, remedy = "with "+wrote+" controllers", "with spec.controllers.replicas: "+wrote
	}
	return fmt.Errorf("spec.controllers: the claim %s was written by a cluster %s, and a quorum cannot move; "+
		"delete this resource, which keeps the claims, and create it again %s", claim.Name, had, remedy)
}

// checkLayout is checkClaimLayout for the claims that a new resource may find, whether or not its own pods would use
// them.
func checkLayout(b *resources.Builder) error {
	if b.StatefulSet != nil {
		return nil
	}
	c, group := b.Cluster, &engine.Cluster{ObjectMeta: b.Metadata(names.Controllers(b.Cluster))}
	controllers := resources.Claims{Cluster: group, Finder: b.Finder}
	for ordinal := range int32(planner.MaxVoters) {
		for _, claim := range []*corev1.PersistentVolumeClaim{b.Claims.Of(ordinal), controllers.Of(ordinal)} {
			if claim == nil || CheckClaimOwner(c, claim) != nil { // Another cluster's claim says nothing about this one.
				continue
			}
			if err := checkClaimLayout(c, claim); err != nil {
				return err
			}
		}
	}
	return nil
}
