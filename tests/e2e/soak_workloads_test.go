//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kgo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/reconciler"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	recordsPerTopic = 5
	// guest is in the names of the users and topics that come and go.
	guest = "guest"
)

// workloads is a namespace with a resource of every kind, a tenant of its Kafka, and what has been seen in the two.
type workloads struct {
	namespace string
	kafka     kafka
	// streams has that cluster and one on the other engine.
	streams []kafka
	brokers int
	tenant  team
	// apps keep the login that they were first given. Each is under the prefix of its topics, which is a cluster's
	// name or the tenant's prefix. Those on Kafka have a producer under the same prefix.
	apps    map[string]app
	traffic map[string]*producer
	clients *routerClients

	// filled says, for each topic that has to stay, whether its records are written.
	filled  map[string]bool
	volumes map[string]string
	secrets map[string]map[string][]byte
	revoked map[string]string
	// guests are this round's, and left those that were deleted in it.
	guests, left []client.Object
}

func newWorkloads(brokers int) *workloads {
	GinkgoHelper()
	k := newKafka("events")
	e := &workloads{namespace: k.namespace, kafka: k, streams: []kafka{k, {k.namespace, "orders"}}, brokers: brokers,
		apps: map[string]app{}, filled: map[string]bool{}, volumes: map[string]string{}, secrets: map[string]map[string][]byte{},
		revoked: map[string]string{}}
	k.create(fmt.Sprintf(`%s replicas: %d, image: %q, authentication: {enabled: true}, tls: {enabled: true}, %s`,
		smallKafka, brokers, kafkaImage, tenantsOf(k, "limits: {topics: 500}")))
	e.streams[1].create(`image: "localhost/stand-in:e2e", authentication: {enabled: true}, tls: {enabled: true}`)
	cluster.MustApply(e.namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: storefront},
		spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: chat, port: {number: 80}}}}]}}]}}`)
	cluster.MustApply(e.namespace, File("config/samples/urlperformance.yaml"))
	for _, stream := range e.streams {
		stream.user(stream.name+"-app", `acls: [{resource: Topic, name: "*", operations: [Read, Write, Describe]}]`)
	}
	live := k.topic("live", fmt.Sprintf("partitions: 3, replicationFactor: %d", brokers))
	e.tenant = newTeam(k, "shop").admit()
	DeferCleanup(discard, e.tenant.namespace)
	e.tenant.user("app", mayDoAllOwn)
	tenantLive := e.tenant.topic("live", "partitions: 3")
	e.clients = newRouterClients(e.namespace)
	for _, stream := range e.streams {
		e.apps[stream.name] = stream.as(stream.name + "-app")
	}
	prefix := e.tenant.full("")
	e.apps[prefix] = e.tenant.as("app")
	Eventually(Live(cluster, live), rollout).Should(BeReady())
	Eventually(Live(cluster, tenantLive), rollout).Should(BeReady())
	e.traffic = map[string]*producer{
		k.name: startProducer(e.apps[k.name], map[string]int32{live.Name: 3}),
		prefix: startProducer(e.apps[prefix], map[string]int32{e.topicName(tenantLive): 3}),
	}
	return e
}

func (e *workloads) explain() {
	e.kafka.explain()
	if CurrentSpecReport().Failed() {
		GinkgoWriter.Println(kubectl("get", "-n", e.tenant.namespace, "streamlinetopics,streamlineusers,secrets,events"))
	}
}

// topicName returns the name that a resource's topic has on its broker.
func (e *workloads) topicName(obj client.Object) string {
	if obj.GetNamespace() == e.tenant.namespace {
		return e.tenant.full(obj.GetName())
	}
	return obj.GetName()
}

// awaitWrites returns once every partition of both producers has taken a new record.
func (e *workloads) awaitWrites() {
	GinkgoHelper()
	for _, traffic := range e.traffic {
		traffic.awaitProgress()
	}
}

func (e *workloads) failedWrites() (count int) {
	for _, traffic := range e.traffic {
		count += traffic.failed()
	}
	return count
}

// editedServices are Services of the manager's and of the router's controller.
func (e *workloads) editedServices() []*corev1.Service {
	return []*corev1.Service{Named[corev1.Service](home, "kingpost-router"), Named[corev1.Service](e.namespace, "chat")}
}

// work gives each process something to do, so that a status from before the fault cannot pass for convergence.
func (e *workloads) work(round int, random *rand.Rand) {
	GinkgoHelper()
	e.left, e.guests = e.guests, nil
	for _, obj := range e.left {
		cluster.Remove(obj)
	}
	for i, stream := range e.streams {
		name, spec := fmt.Sprint(stream.name, "-", round), "partitions: 1"
		if stream == e.kafka {
			spec += fmt.Sprint(", replicationFactor: ", e.brokers)
		}
		stream.topic(name, spec)
		e.filled[name] = false
		e.guests = append(e.guests, stream.topic(name+"-"+guest, spec))
		if i == 0 || random.IntN(3) == 0 { // On the second, a user restarts the broker.
			e.guests = append(e.guests, stream.user(name+"-"+guest, `acls: [{resource: Topic, name: live, operations: [Read]}]`))
		}
	}
	name := fmt.Sprint("shop-", round)
	e.filled[e.topicName(e.tenant.topic(name, "partitions: 1"))] = false
	e.guests = append(e.guests, e.tenant.topic(name+"-"+guest, "partitions: 1"), e.tenant.user(name+"-"+guest, mayDoAllOwn))
	if random.IntN(10) == 0 {
		By("restarting Kafka's brokers meanwhile")
		e.kafka.edit("logLevel: " + map[bool]string{true: "error", false: "warn"}[Fetch(cluster, e.kafka.resource()).Spec.LogLevel == "warn"])
	}
	if random.IntN(4) == 0 {
		cluster.Edit(Named[routerv1.SemanticRouter](e.namespace, "chat"), fmt.Sprintf(`spec: {config: {semantic_cache: {max_entries: %d}}}`, 100+round))
	}
	cluster.Edit(Named[officerv1.UrlPerformance](e.namespace, "storefront"), fmt.Sprintf(`spec: {collectNTop: %d}`, 11+round))
	// The same edit each time would be taken for a rival controller's, and repaired ever more slowly. Neither sends a
	// prompt to a pod that is not ready.
	edit := []string{`spec: {sessionAffinity: ClientIP}`, `spec: {trafficDistribution: PreferClose}`}[round%2]
	for _, service := range e.editedServices() {
		if !cluster.Gone(service)() {
			// A restored one may be collected at any moment.
			_ = InterceptGomegaFailure(func() { cluster.Edit(service, edit) })
		}
	}
}

// resources returns the Platform, its internal resources and the workloads' own.
func (e *workloads) resources(g Gomega) (all []reconciler.Object) {
	for _, list := range []client.ObjectList{
		&platformv1.PlatformList{}, &componentsv1.RouterList{}, &componentsv1.TraefikOfficerList{}, &componentsv1.StreamlineList{},
		&routerv1.SemanticRouterList{}, &officerv1.UrlPerformanceList{},
		&streamlinev1.StreamlineClusterList{}, &streamlinev1.StreamlineTopicList{}, &streamlinev1.StreamlineUserList{},
	} {
		all = append(all, listResources(g, e.namespace, list)...)
	}
	for _, list := range []client.ObjectList{&streamlinev1.StreamlineTopicList{}, &streamlinev1.StreamlineUserList{}} {
		all = append(all, listResources(g, e.tenant.namespace, list)...)
	}
	return all
}

func listResources(g Gomega, namespace string, list client.ObjectList) (all []reconciler.Object) {
	g.Expect(cluster.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
	g.Expect(meta.LenList(list)).NotTo(BeZero(), "%T", list)
	g.Expect(meta.EachListItem(list, func(item runtime.Object) error {
		obj, _ := item.(reconciler.Object)
		all = append(all, obj)
		return nil
	})).To(Succeed())
	return all
}

func isInternal(obj reconciler.Object) bool {
	_, is := obj.(component.Resource)
	return is
}

func inventoryOf(obj reconciler.Object) []common.InventoryEntry {
	if owner, ok := obj.(apply.Owner); ok {
		return *owner.Inventory()
	}
	return nil
}

func objectOf(entry common.InventoryEntry) *unstructured.Unstructured {
	return Untyped(schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), entry.Namespace, entry.Name)
}

// settle waits for convergence, and checks that all is there that ever was.
func (e *workloads) settle() {
	GinkgoHelper()
	Eventually(e.converged, rollout, time.Second).Should(Succeed())
	e.expectSameVolumesAndSecrets()
	for prefix := range e.apps {
		Eventually(e.exchange, rollout, time.Second).WithArguments(prefix).Should(Succeed())
	}
	e.awaitWrites()
	Eventually(e.clients.served, rollout, time.Second).Should(Succeed())
}

func (e *workloads) converged(g Gomega) {
	all := e.resources(g)
	for _, obj := range all {
		g.Expect(obj).To(BeReady(), "%T %s", obj, obj.GetName())
	}
	for _, obj := range e.left {
		g.Expect(cluster.Gone(obj)()).To(BeTrue(), "%T %s", obj, obj.GetName())
	}
	for _, service := range e.editedServices() {
		g.Expect(Live(cluster, service)()).To(HaveField("Spec", And(HaveField("SessionAffinity", corev1.ServiceAffinityNone), HaveField("TrafficDistribution", BeNil()))))
	}
	for _, owner := range all {
		for _, entry := range inventoryOf(owner) {
			if entry.Kind == "CustomResourceDefinition" {
				continue
			}
			obj, err := Live(cluster, objectOf(entry))()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(obj.GetUID()).To(Equal(entry.UID), "%+v", entry)
			g.Expect(obj.GetDeletionTimestamp()).To(BeNil(), "%+v", entry)
			g.Expect(metav1.IsControlledBy(obj, owner)).To(Equal(entry.Kind != "PersistentVolumeClaim"), "%+v", entry)
		}
	}
}

func (e *workloads) expectSameVolumesAndSecrets() {
	GinkgoHelper()
	var claims corev1.PersistentVolumeClaimList
	Expect(cluster.List(ctx, &claims, client.InNamespace(e.namespace))).To(Succeed())
	volumes := map[string]string{}
	for _, claim := range claims.Items {
		volumes[claim.Name] = claim.Spec.VolumeName
	}
	if len(e.volumes) == 0 {
		e.volumes = volumes
	}
	Expect(volumes).To(And(HaveLen(e.brokers+2), Equal(e.volumes)))

	var secrets, tenantSecrets corev1.SecretList
	Expect(cluster.List(ctx, &secrets, client.InNamespace(e.namespace))).To(Succeed())
	Expect(cluster.List(ctx, &tenantSecrets, client.InNamespace(e.tenant.namespace))).To(Succeed())
	now := map[string]map[string][]byte{}
	for _, secret := range slices.Concat(secrets.Items, tenantSecrets.Items) {
		// An admin Secret's list of revoked credentials grows with each deleted user.
		revoked := string(secret.Data["revoked"])
		Expect(revoked).To(HavePrefix("%s", e.revoked[secret.Name]), secret.Name)
		e.revoked[secret.Name] = revoked
		delete(secret.Data, "revoked")
		if !strings.Contains(secret.Name, "-config-") { // Those are named after their content.
			now[secret.Name] = secret.Data
		}
	}
	for name, data := range e.secrets {
		if !strings.Contains(name, guest) || now[name] != nil {
			Expect(now).To(HaveKeyWithValue(name, data))
		}
	}
	e.secrets = now
}

// exchange fills the new topics under a prefix, reads all back, and sees that no deleted one is left.
func (e *workloads) exchange(g Gomega, prefix string) {
	a := e.apps[prefix]
	missing, from := sets.New[string](), map[string]map[int32]kgo.Offset{}
	for topic, filled := range maps.Clone(e.filled) {
		if !strings.HasPrefix(topic, prefix) {
			continue
		}
		if !filled {
			g.Expect(a.write(topic, 0, numbered(0, recordsPerTopic))).To(Succeed())
			e.filled[topic] = true
		}
		from[topic] = map[int32]kgo.Offset{0: kgo.NewOffset().AtStart()}
		for _, value := range numbered(0, recordsPerTopic) {
			missing.Insert(topic + " " + value)
		}
	}
	g.Expect(a.use(func(ctx context.Context, c *kgo.Client) (err error) {
		for missing.Len() > 0 && err == nil {
			fetches := c.PollFetches(ctx)
			err = fetches.Err()
			fetches.EachRecord(func(r *kgo.Record) { missing.Delete(r.Topic + " " + string(r.Value)) })
		}
		return err
	}, kgo.ConsumePartitions(from))).To(Succeed(), func() string { return fmt.Sprint("not read: ", sets.List(missing)) })

	all, err := a.metadata()
	g.Expect(err).NotTo(HaveOccurred())
	for _, obj := range e.left {
		g.Expect(all.Topics).NotTo(ContainElement(HaveField("Topic", HaveValue(Equal(e.topicName(obj))))))
	}
	if prefix == e.tenant.full("") {
		g.Expect(all.Topics).To(HaveEach(HaveField("Topic", HaveValue(HavePrefix(prefix)))), "a tenant sees only its own topics")
	}
}
