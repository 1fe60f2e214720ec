//go:build e2e

package scale

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/reconciler"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// repeated joins copies of a text with commas, each with its number in place of #.
func repeated(count int, text string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(text, "#", strconv.Itoa(i))
	}
	return strings.Join(items, ", ")
}

func resourceOf(kind, name, spec string) string {
	version := map[string]string{"SemanticRouter": "vllm.ai", "UrlPerformance": "traefikofficer.io"}[kind]
	return fmt.Sprintf(`{apiVersion: %s/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}`,
		cmp.Or(version, "streaming.streamlinelabs.dev"), kind, name, spec)
}

const shopIngress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop},
	spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}]}}]}}`

// largestUser has every ACL that the schema allows.
func largestUser(name string) string {
	return resourceOf("StreamlineUser", name, `clusterRef: orders, authentication: {type: scram-sha-512}, acls: [`+
		repeated(256, `{resource: Topic, name: `+name+`-#, operations: [Read, Write]}`)+`]`)
}

// tenant edits one small resource of each kind, and times how long each edit takes to be reported on.
type tenant struct {
	*Plane
	namespace string
	edits     int
}

func newTenant(streamline process) *tenant {
	t := &tenant{Plane: streamline.Plane, namespace: startBroker(streamline, "default")}
	t.MustApply(t.namespace, strings.Join([]string{
		resourceOf("SemanticRouter", "chat", ""), shopIngress, resourceOf("UrlPerformance", "shop", "targetRef: {name: shop}"),
		resourceOf("StreamlineCluster", "spare", "image: example.test/default"), resourceOf("StreamlineTopic", "placed", "clusterRef: orders"),
		resourceOf("StreamlineUser", "app", "clusterRef: orders, authentication: {type: scram-sha-512}"),
	}, "\n---\n"))
	return t
}

// timeEdit returns the time from an edit's acceptance to the status for its generation, which follows its objects.
func (t *tenant) timeEdit(like reconciler.Object, list client.ObjectList, spec string) time.Duration {
	GinkgoHelper()
	t.edits++
	t.Edit(like, "spec: {"+strings.ReplaceAll(spec, "#", strconv.Itoa(t.edits))+"}")
	start := time.Now()
	changes, err := t.Watch(ctx, list, &client.ListOptions{
		Namespace: t.namespace, Raw: &metav1.ListOptions{ResourceVersion: like.GetResourceVersion()},
	})
	Expect(err).NotTo(HaveOccurred())
	defer changes.Stop()
	for timeout := time.After(patience); ; {
		select {
		case change := <-changes.ResultChan():
			seen, _ := change.Object.(reconciler.Object)
			Expect(seen).NotTo(BeNil(), "the watch has ended")
			if seen.GetName() == like.GetName() && seen.CommonStatus().ObservedGeneration == like.GetGeneration() {
				return time.Since(start)
			}
		case <-timeout:
			Fail("no status for " + like.GetName())
		}
	}
}

// sample edits each kind in turn until done, and returns the times in order of size, by kind.
func (t *tenant) sample(done func(round int) bool) map[string][]time.Duration {
	times := map[string][]time.Duration{}
	for round := 0; !done(round); round++ {
		for kind, edit := range map[string]func() time.Duration{
			"router": func() time.Duration {
				return t.timeEdit(Named[routerv1.SemanticRouter](t.namespace, "chat"), &routerv1.SemanticRouterList{}, `podLabels: {edit: "#"}`)
			},
			"cluster": func() time.Duration {
				return t.timeEdit(Named[streamlinev1.StreamlineCluster](t.namespace, "spare"), &streamlinev1.StreamlineClusterList{}, `podLabels: {edit: "#"}`)
			},
			"topic": func() time.Duration {
				return t.timeEdit(Named[streamlinev1.StreamlineTopic](t.namespace, "placed"), &streamlinev1.StreamlineTopicList{}, `retention: {ms: 100000#}`)
			},
			"user": func() time.Duration {
				return t.timeEdit(Named[streamlinev1.StreamlineUser](t.namespace, "app"), &streamlinev1.StreamlineUserList{}, `quotas: {producerByteRate: 100000#}`)
			},
			"UrlPerformance": func() time.Duration {
				return t.timeEdit(Named[officerv1.UrlPerformance](t.namespace, "shop"), &officerv1.UrlPerformanceList{}, `ignoredPathsRegex: [a#]`)
			},
		} {
			times[kind] = append(times[kind], edit())
			time.Sleep(100 * time.Millisecond)
		}
	}
	for _, list := range times {
		slices.Sort(list)
	}
	return times
}

// hangNamespace gives every loop more resources than it has workers, and then makes each write there hang.
func hangNamespace(plane *Plane) (waiting func() int32) {
	namespace := plane.NewNamespace()
	waiting = plane.Hang(namespace, `services, secrets, deployments, statefulsets, "*/status"`)
	for i := range 2 * reconciler.Workers {
		name := fmt.Sprint("n", i)
		plane.MustApply(namespace, strings.Join([]string{
			resourceOf("SemanticRouter", name, ""), resourceOf("UrlPerformance", name, "targetRef: {name: shop}"),
			resourceOf("StreamlineCluster", name, "image: example.test/default"), resourceOf("StreamlineTopic", name, "clusterRef: absent"),
			resourceOf("StreamlineUser", name, "clusterRef: absent, authentication: {type: scram-sha-512}"),
		}, "\n---\n"))
	}
	return waiting
}

// largestResources are each near the limits of their kind.
func largestResources() []string {
	adapters := strings.ReplaceAll(repeated(50, `{name: a@-#}`), "@", "#")
	endpoints := repeated(64, `{name: b#, model: m#, backend: {type: service, service: {name: b#, port: 80}}, loras: [`+adapters+`]}`)
	variables := repeated(256, `{name: V#, value: `+strings.Repeat("v", 700)+`}`)
	return []string{
		resourceOf("SemanticRouter", "largest", `vllmEndpoints: [`+endpoints+`], env: [`+variables+`], config: {routing: {
			signals: {keywords: [{name: k, operator: OR, keywords: [`+repeated(50_000, "w#")+`]}]}}}`),
		resourceOf("StreamlineCluster", "hundred", `replicas: 100, env: [`+variables+`]`),
		resourceOf("StreamlineTopic", "largest", `clusterRef: orders, partitions: 1000, config: {custom: {`+repeated(64, "k#: "+strings.Repeat("v", 256))+`}}`),
		largestUser("largest"), shopIngress, resourceOf("UrlPerformance", "largest",
			`targetRef: {name: shop}, collectNTop: 1000, ignoredPathsRegex: [`+repeated(100, `"^a{98}$"`)+`]`),
	}
}

var _ = It("One tenant's change is applied as fast as ever beside three that wear the controllers out", Label("fairness"), func() {
	streamline := startComponent("streamline", "--image="+Image)
	plane := streamline.Plane
	processes := []process{streamline, startProcess(plane, "router"), startProcess(plane, "traefik-officer"), {Plane: plane, name: manager}}
	bystander := newTenant(streamline)
	bystander.sample(func(round int) bool { return round == 3 })
	usual := bystander.sample(func(round int) bool { return round == 30 })

	waiting := hangNamespace(plane)
	large, editing := startBroker(streamline, "default"), plane.NewNamespace()
	plane.MustApply(editing, resourceOf("StreamlineCluster", "orders", "image: example.test/auth, authentication: {enabled: true}"))
	for i := range 6 {
		plane.MustApply(editing, largestUser(fmt.Sprint("u", i)))
	}
	Eventually(waiting).Should(BeNumerically(">=", len(loops["streamline"])+2))

	var finished atomic.Bool
	go func() {
		defer GinkgoRecover()
		defer finished.Store(true)
		plane.MustApply(large, strings.Join(largestResources(), "\n---\n"))
		for edit := range 300 / *divisor {
			plane.Set(Named[streamlinev1.StreamlineUser](editing, "u0"), "/spec/acls/0/name", fmt.Sprint("edit-", edit))
			// A change to the cluster's spec ends the wait in which changes to users gather, so that each makes a Secret.
			plane.Edit(Named[streamlinev1.StreamlineCluster](editing, "orders"), fmt.Sprintf(`spec: {podLabels: {edit: "%d"}}`, edit))
			if edit%30 == 0 {
				plane.Set(Named[routerv1.SemanticRouter](large, "largest"), "/spec/config/routing/signals/keywords/0/keywords/0", fmt.Sprint("edit", edit))
			}
			time.Sleep(time.Second)
		}
	}()
	beside := bystander.sample(func(int) bool { return finished.Load() })

	for _, kind := range slices.Sorted(maps.Keys(usual)) {
		median := func(times []time.Duration) float64 { return times[len(times)/2].Seconds() * 1000 }
		atMost("median time for a bystander's "+kind+", against its usual", median(beside[kind])/median(usual[kind]), 2)
		show("  milliseconds: usual, beside the others, and the slowest there", "%.0f, %.0f, %d",
			median(usual[kind]), median(beside[kind]), slices.Max(beside[kind]).Milliseconds())
	}
	var secrets corev1.SecretList
	Expect(plane.List(ctx, &secrets, client.InNamespace(editing), client.MatchingLabels{"app.kubernetes.io/component": "broker"})).To(Succeed())
	atMost("Secrets for the broker that cannot start", len(secrets.Items), 2)
	plane.ExpectAlive()
	for _, p := range processes {
		atMost("peak MiB of "+p.name, plane.Usage(p.name).Peak, p.memoryLimit())
	}
	Expect(Live(plane.Cluster, Named[routerv1.SemanticRouter](large, "largest"))()).NotTo(HaveCondition("Stalled", true), "it is within the limits")
	Expect(Live(plane.Cluster, Named[officerv1.UrlPerformance](large, "largest"))()).NotTo(HaveCondition("Stalled", true))
	Fetch(plane.Cluster, Named[appsv1.StatefulSet](large, "hundred"))
})
