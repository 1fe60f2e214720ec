package kafka

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

// fakeCluster is a cluster with three controllers. It keeps the objects that a reconcile builds, and the test plays its
// pods and Kafka.
type fakeCluster struct {
	engine.Observed
	t        *testing.T
	snapshot *snapshot
	starts   int
	secrets  map[string]*corev1.Secret

	// These are the results of the last reconcile.
	built      resources.Result
	operations operations
	rollout    conditions.State
}

func newFakeCluster(t *testing.T, brokers int32) *fakeCluster {
	peer, err := pki.EnsurePeerCertificate(pki.Pair{}, access.AdminUser, []string{"events.shop.svc"}, time.Now())
	require.NoError(t, err)
	c := &engine.Cluster{ObjectMeta: metav1.ObjectMeta{Name: "events", UID: "first"}}
	c.Spec.Replicas, c.Spec.Controllers, c.Status.Image = &brokers, &streamlinev1.Controllers{}, "kafka"
	noClaims := func(c *engine.Cluster) resources.Claims {
		return resources.Claims{Cluster: c, Finder: lookuptest.Objects{}, Owned: map[int32]*corev1.PersistentVolumeClaim{}}
	}
	return &fakeCluster{t: t, secrets: map[string]*corev1.Secret{}, Observed: engine.Observed{
		Cluster: c, Now: time.Now(), Claims: noClaims(c), Controllers: engine.Controllers{Claims: noClaims(resources.ControllersOf(c))},
		TemplatePolicy: &access.Policy{Peers: &access.Peers{Identity: peer.Pair, Trusted: peer.Certificate}},
	}}
}

// runningCluster returns a fakeCluster that has gone through all its stages.
func runningCluster(t *testing.T, brokers int32) *fakeCluster {
	f := newFakeCluster(t, brokers)
	for range 4 {
		f.reconcile()
		for id := range podCount(f.StatefulSet) {
			f.start(id, "")
		}
		for ordinal := range podCount(f.Controllers.StatefulSet) {
			f.start(planner.ControllerID(ordinal), "")
		}
		f.answer()
	}
	require.True(t, f.reconcile().IsReady(), f.rollout)
	return f
}

// reconcile returns the state of the rollout, as if the objects themselves were all ready.
func (f *fakeCluster) reconcile() conditions.State {
	p := newPlan(observe(f.Observed, f.snapshot))
	var err error
	f.built, err = p.Build(resources.Inputs{
		Cluster: f.Cluster, Finder: lookuptest.Objects{}, Policy: f.TemplatePolicy, StatefulSet: f.StatefulSet, Claims: f.Claims,
		ConfigSecret: func(name string) *corev1.Secret { return f.secrets[name] },
	})
	require.NoError(f.t, err)
	own := f.built.Controllers
	f.StatefulSet, f.Controllers.StatefulSet = f.store(f.built, f.Claims), f.store(*own, f.Controllers.Claims)

	o, applied := p.observed, engine.Applied{Observed: f.Observed}
	o.Observed = f.Observed
	f.operations = p.decideOperations(o, applied)
	f.operations.rejoin.recordIn(o)
	f.Cluster.Status.ReadyReplicas = 0
	f.rollout = outcome{plan: p, observed: o, applied: applied, operations: f.operations, contact: &worker.Contact{}}.Report().Rollout
	return f.rollout
}

func (f *fakeCluster) store(built resources.Result, claims resources.Claims) *appsv1.StatefulSet {
	set := built.StatefulSet
	for _, claim := range apply.Find[*corev1.PersistentVolumeClaim](apply.Result{Live: built.Objects}) {
		var ordinal int32
		if _, err := fmt.Sscanf(claim.Name, "data-"+set.Name+"-%d", &ordinal); err == nil {
			claims.Owned[ordinal] = claim
		}
	}
	if !built.HoldsTemplate {
		hash, err := apply.TemplateHash(&set.Spec.Template)
		require.NoError(f.t, err)
		set.Spec.Template.Annotations[common.TemplateAnnotation] = hash
	}
	f.secrets[built.ConfigSecret.Name] = built.ConfigSecret
	return set
}

// start gives a node a new pod, which is ready unless it has exited with a message.
func (f *fakeCluster) start(id int32, exitMessage string) {
	set, pods := f.StatefulSet, &f.Pods
	if planner.IsController(id) {
		set, pods, id = f.Controllers.StatefulSet, &f.Controllers.Pods, id-streamlinev1.FirstControllerID
	}
	f.starts++
	pod := bootstrapped(exitMessage).observed.Pods[0]
	pod.ID, pod.Name, pod.UID = id, fmt.Sprint(set.Name, "-", id), types.UID(fmt.Sprint(f.starts))
	pod.Annotations, pod.Status.ContainerStatuses[0].Name = set.Spec.Template.Annotations, set.Spec.Template.Spec.Containers[0].Name
	pod.Policy, pod.Status.PodIP = resources.PolicyIn(f.secrets[pod.Annotations[streamlinev1.ConfigAnnotation]]), "10.0.0.1"
	if exitMessage == "" {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	*pods = append(slices.DeleteFunc(*pods, func(old engine.Pod) bool { return old.ID == id }), pod)
	slices.SortFunc(*pods, func(a, b engine.Pod) int { return int(a.ID - b.ID) })
}

// answer takes a snapshot in which each pod is a member, and is up if it is ready. It takes none if no broker is ready.
func (f *fakeCluster) answer() {
	o := observe(f.Observed, nil)
	if f.snapshot = nil; len(o.readyBrokers()) == 0 {
		return
	}
	state := &planner.ClusterState{
		ClusterID: newClusterID(&engine.Cluster{ObjectMeta: metav1.ObjectMeta{UID: "first"}}), MetadataVersion: 30, MaxMetadataVersion: 30,
		Brokers: map[int32]planner.Broker{}, Voters: map[int32]bool{}, QuorumLeader: planner.ControllerID(0),
	}
	for _, pod := range f.Pods {
		state.Brokers[pod.ID] = planner.Broker{Fenced: !pod.IsReady()}
	}
	for _, pod := range f.Controllers.Pods {
		state.Voters[planner.ControllerID(pod.ID)] = pod.IsReady()
	}
	f.snapshot = &snapshot{
		ClusterState: state, takenAt: f.Now, brokerSetID: worker.BrokerSetID(o.readyBrokers()), controllerSetID: o.controllerSetID(),
	}
}

// createAgain replaces the resource, and keeps only its claims.
func (f *fakeCluster) createAgain() {
	f.Cluster.UID, f.Cluster.Status = "second", streamlinev1.StreamlineClusterStatus{Image: "kafka"}
	f.StatefulSet, f.Pods, f.Controllers.StatefulSet, f.Controllers.Pods, f.snapshot = nil, nil, nil, nil, nil
}

func (f *fakeCluster) configMap(name string) map[string]string {
	configMaps := apply.Find[*corev1.ConfigMap](apply.Result{Live: f.built.Objects})
	return configMaps[slices.IndexFunc(configMaps, func(c *corev1.ConfigMap) bool { return c.Name == name })].Data
}

// admits says how many controllers and brokers run, and which of them may start on an empty volume.
func (f *fakeCluster) admits() string {
	describe := func(set *appsv1.StatefulSet) string {
		data := f.configMap(set.Name + "-quorum")
		if data["KINGPOST_MAY_FOUND"] == "true" {
			return fmt.Sprint(podCount(set), " founds")
		}
		return fmt.Sprintf("%d [%s]", podCount(set), data["KINGPOST_MAY_JOIN"])
	}
	return "controllers " + describe(f.Controllers.StatefulSet) + ", brokers " + describe(f.StatefulSet)
}

func TestAQuorumIsFoundedOnce(t *testing.T) {
	f := newFakeCluster(t, 3)
	f.reconcile()
	assert.Equal(t, "controllers 1 founds, brokers 0 []", f.admits())
	id := f.configMap("events-controller-quorum")["KINGPOST_CLUSTER_ID"]
	assert.Regexp(t, `^\w[\w-]{21}$`, id)

	f.createAgain()
	f.reconcile()
	assert.Equal(t, id, f.configMap("events-controller-quorum")["KINGPOST_CLUSTER_ID"], "the volume may have that ID already")

	f.start(1000, "")
	f.reconcile()
	assert.Equal(t, "controllers 1 [], brokers 1 [0]", f.admits())
	assert.Equal(t, id, f.configMap("events-quorum")["KINGPOST_CLUSTER_ID"])

	f.start(0, "")
	f.answer()
	f.reconcile()
	assert.Equal(t, "controllers 3 [1 2], brokers 3 [1 2]", f.admits())
	f.start(1001, emptyVolumeExit)
	f.start(1, emptyVolumeExit)
	f.snapshot = nil // Kingpost restarts.
	f.reconcile()
	assert.Empty(t, f.Cluster.Status.Losses, "a new pod has lost nothing")
	assert.False(t, f.rollout.IsStalled())
}

func TestNoSecondQuorumIsFoundedWhateverIsLeft(t *testing.T) {
	for kept := range 6 {
		f := runningCluster(t, 3)
		f.createAgain()
		for i := range 6 {
			if claims := []resources.Claims{f.Claims, f.Controllers.Claims}[i/3]; i != kept {
				delete(claims.Owned, int32(i%3))
			}
		}
		f.reconcile()
		assert.Equal(t, "controllers 3 [], brokers 3 []", f.admits(), "claim %d", kept)
	}

	f := newFakeCluster(t, 3)
	f.reconcile()
	f.start(1000, "")
	f.reconcile()
	f.start(1000, emptyVolumeExit)
	assert.Equal(t, streamlinev1.ReasonQuorumLost, f.reconcile().Reason)
	assert.Equal(t, "controllers 1 [], brokers 1 [0]", f.admits())
}

func TestAnEmptyControllerJoinsOnlyOnRecordAndUnderALeader(t *testing.T) {
	f := runningCluster(t, 3)
	status := &f.Cluster.Status
	assert.EqualValues(t, 3, status.Voters)
	f.start(1000, emptyVolumeExit)
	f.reconcile()
	assert.Equal(t, []int32{1000}, status.EmptyControllers)
	assert.Equal(t, streamlinev1.ReasonEmptyVolume, f.reconcile().Reason)
	assert.Equal(t, "controllers 3 [], brokers 3 []", f.admits(), "the snapshot is from before the loss")

	f.answer()
	f.reconcile()
	assert.Equal(t, "controllers 3 [0], brokers 3 []", f.admits())

	f.start(1000, "")
	f.answer()
	f.snapshot.Voters[1000] = false
	assert.Contains(t, f.reconcile().Message, "the controller events-controller-0 to catch up")
	f.answer()
	assert.True(t, f.reconcile().IsReady())
	f.reconcile()
	assert.Equal(t, "controllers 3 [], brokers 3 []", f.admits())
	require.Len(t, status.Losses, 1)
	assert.Contains(t, status.Losses[0].Message, "data-events-controller-0")
}

func TestALostMajorityOfControllersStalls(t *testing.T) {
	for _, isCreatedAgain := range []bool{false, true} {
		f := runningCluster(t, 3)
		if isCreatedAgain {
			f.createAgain()
			f.reconcile()
		}
		f.start(1001, emptyVolumeExit)
		assert.False(t, f.reconcile().IsStalled())
		f.start(1002, emptyVolumeExit)
		f.reconcile()
		assert.Equal(t, streamlinev1.ReasonQuorumLost, f.reconcile().Reason)
		assert.Contains(t, f.rollout.Message, "2 of the quorum's 3 controllers")
		assert.Equal(t, "controllers 3 [], brokers 3 []", f.admits())
	}
}

func TestALeadersLastAnswerHidesNoLostMajority(t *testing.T) {
	f := runningCluster(t, 3)
	f.start(1001, emptyVolumeExit)
	f.start(1002, emptyVolumeExit)
	f.answer()
	f.snapshot.Voters[1001], f.snapshot.Voters[1002] = true, true
	f.reconcile()
	assert.Equal(t, streamlinev1.ReasonQuorumLost, f.reconcile().Reason)
	assert.Equal(t, "controllers 3 [], brokers 3 []", f.admits())
}

func TestAControllerThatHasNotCaughtUpStillCountsAsLost(t *testing.T) {
	f := runningCluster(t, 3)
	f.start(1001, emptyVolumeExit)
	f.reconcile()
	f.start(1001, "")
	f.start(1002, emptyVolumeExit)
	assert.Equal(t, streamlinev1.ReasonQuorumLost, f.reconcile().Reason)
}

func TestEmptyBrokersJoinUnaskedOnlyIfNoVolumeIsLeft(t *testing.T) {
	f := runningCluster(t, 2)
	f.start(0, emptyVolumeExit)
	f.start(1, "killed")
	f.answer()
	for range 3 {
		assert.Contains(t, f.reconcile().Message, "waiting until another broker answers")
	}
	assert.Equal(t, "controllers 3 [], brokers 2 []", f.admits())

	f.start(1, emptyVolumeExit)
	f.reconcile()
	f.reconcile()
	assert.Equal(t, "controllers 3 [], brokers 2 []", f.admits(), "the loss has yet to be stored")
	f.Pods[0].Status.ContainerStatuses[0].RestartCount = slowRestarts
	f.reconcile()
	assert.Equal(t, "controllers 3 [], brokers 2 [0 1]", f.admits())
	assert.Empty(t, f.operations.rejoin.backingOff, "deleting the pod would take its admission back")
	require.Len(t, f.Cluster.Status.Losses, 3)
	assert.Contains(t, f.Cluster.Status.Losses[2].Message, "every broker has lost its volume")

	f = runningCluster(t, 2)
	f.createAgain()
	f.Cluster.Spec.Replicas = new(int32(1))
	f.reconcile()
	f.start(0, emptyVolumeExit)
	for range 3 {
		assert.Contains(t, f.reconcile().Message, "data-events-1 has no pod and may have records")
	}
	assert.Equal(t, "controllers 3 [], brokers 1 []", f.admits())
}

func TestTheMetadataVersionWaitsForTheLastController(t *testing.T) {
	f := runningCluster(t, 3)
	f.Cluster.Status.Image = "newer"
	for _, id := range []int32{1001, 1002, 0, 1, 2, 1000} {
		f.reconcile()
		require.False(t, f.operations.goal.cluster.RolledOut)
		require.Equal(t, observe(f.Observed, nil).nodePod(id), f.operations.restart)
		f.start(id, "")
		f.reconcile()
		require.Nil(t, f.operations.restart, "the snapshot is from before the restart")
		f.answer()
	}
	f.snapshot.Voters[1000] = false
	f.reconcile()
	assert.False(t, f.operations.goal.cluster.RolledOut)
	f.answer()
	f.reconcile()
	assert.True(t, f.operations.goal.cluster.RolledOut)
}

func TestAReadyControllerGetsAFixOnceNoBrokerHasServedForLong(t *testing.T) {
	f := runningCluster(t, 1)
	f.Cluster.Spec.Controllers.Resources.Limits = corev1.ResourceList{corev1.ResourceCPU: {}}
	f.Cluster.Status.Conditions = []metav1.Condition{{
		Type: common.ConditionAvailable, Status: metav1.ConditionFalse, LastTransitionTime: metav1.NewTime(f.Now.Add(-longOutage)),
	}}
	f.snapshot = nil
	f.reconcile()
	assert.Nil(t, f.operations.restart, "the broker may serve clients that Kingpost does not see")
	f.Pods[0].Status.Conditions = nil
	f.reconcile()
	require.NotNil(t, f.operations.restart)
	f.start(1000, "")
	f.Controllers.Pods[0].Status.Conditions = nil
	f.reconcile()
	assert.Nil(t, f.operations.restart, "the next controller waits until the first is back")
}

func TestARuleThatKeepsTheBrokersApartKeepsTheControllersApart(t *testing.T) {
	f := newFakeCluster(t, 3)
	apart := func(component string) corev1.PodAffinityTerm {
		return corev1.PodAffinityTerm{TopologyKey: "node", LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/component": component}}}
	}
	asked := []corev1.PodAffinityTerm{apart("broker"), apart("database")}
	f.Cluster.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: slices.Clone(asked)}}
	f.reconcile()
	termsOf := func(set *appsv1.StatefulSet) []corev1.PodAffinityTerm {
		return set.Spec.Template.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	assert.Equal(t, asked, termsOf(f.StatefulSet))
	assert.Equal(t, []corev1.PodAffinityTerm{{TopologyKey: "node", LabelSelector: f.Controllers.StatefulSet.Spec.Selector}, asked[1]}, termsOf(f.Controllers.StatefulSet))
}

func TestARotationOfThePeersCertificateWaitsForTheControllers(t *testing.T) {
	f := runningCluster(t, 1)
	assert.Equal(t, []string{"*.events-headless..svc", "*.events-controller-headless..svc"}, peerHosts(f.Cluster))
	f.TemplatePolicy = &access.Policy{Peers: f.TemplatePolicy.Peers.NextRotationStep(newFakeCluster(t, 1).TemplatePolicy.Peers.Identity, true)}
	f.reconcile()
	for _, id := range []int32{0, 1000, 1001, 1002} {
		assert.False(t, observe(f.Observed, nil).allHaveTemplatePeers())
		f.start(id, "")
	}
	assert.True(t, observe(f.Observed, nil).allHaveTemplatePeers())
}

func TestAnUpgradeOfKingpostRestartsNoController(t *testing.T) {
	f := runningCluster(t, 3)
	earlier := &f.Controllers.StatefulSet.Spec.Template
	earlier.Spec.Containers[0].Args, earlier.Annotations[common.TemplateAnnotation] = []string{"earlier=release"}, "earlier"
	f.Cluster.Spec.KafkaPort = 2000
	f.reconcile()
	assert.True(t, f.built.Controllers.HoldsTemplate)
	assert.Equal(t, *earlier, f.Controllers.StatefulSet.Spec.Template)

	f.Cluster.Spec.LogLevel = "warn"
	f.reconcile()
	assert.False(t, f.built.Controllers.HoldsTemplate)
}

func TestARefusedScaleInKeepsTheDefaultsForThreeBrokers(t *testing.T) {
	f := runningCluster(t, 3)
	all := []int32{0, 1, 2}
	f.snapshot.Topics = []planner.Topic{{Name: "orders", MinInSync: 2, Partitions: []planner.Partition{{Replicas: all, ISR: all}}}}
	f.Cluster.Spec.Replicas = new(int32(1))
	assert.Equal(t, streamlinev1.ReasonScaleInRefused, f.reconcile().Reason)
	assert.Nil(t, f.operations.restart)
	assert.Equal(t, 2, f.operations.goal.cluster.MinInSync)

	f.snapshot.Topics = nil
	f.reconcile()
	assert.Equal(t, "controllers 3 [], brokers 1 []", f.admits())
	assert.Equal(t, 1, f.operations.goal.cluster.MinInSync)
}

func TestEachBudgetFollowsItsOwnPods(t *testing.T) {
	f := runningCluster(t, 3)
	budgets := func() [2]int32 {
		p := newPlan(observe(f.Observed, f.snapshot))
		return [2]int32{p.controllers.eviction.maxUnavailable, p.eviction.maxUnavailable}
	}
	assert.Equal(t, [2]int32{1, 1}, budgets())
	f.start(1001, "")
	assert.Equal(t, [2]int32{0, 1}, budgets(), "its port is open, and the quorum has not been asked")
	f.answer()
	f.start(1, "killed")
	assert.Equal(t, [2]int32{1, 0}, budgets())
}

func TestOnlyTheControllersCanShareTheQuorumsMajority(t *testing.T) {
	f := runningCluster(t, 3)
	f.Pods[0].Spec.NodeName, f.Pods[1].Spec.NodeName, f.Controllers.Pods[0].Spec.NodeName = "a", "a", "a"
	f.reconcile()
	assert.Nil(t, meta.FindStatusCondition(f.Cluster.Status.Conditions, streamlinev1.ConditionBrokersShareNode))
	f.Controllers.Pods[2].Spec.NodeName = "a"
	f.reconcile()
	assert.Contains(t, meta.FindStatusCondition(f.Cluster.Status.Conditions, streamlinev1.ConditionBrokersShareNode).Message, "quorum's majority")
}
