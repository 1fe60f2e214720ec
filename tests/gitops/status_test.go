//go:build integration

package gitops

import (
	"fmt"
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const storefront = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: storefront}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}}`

// operands returns the samples of five of the kinds.
func operands(namespace string) (all objects) {
	for _, name := range []string{"semanticrouter", "urlperformance", "streamlinecluster", "streamlinetopic", "streamlineuser"} {
		obj := Objects(File("config/samples/" + name + ".yaml"))[0]
		obj.SetNamespace(namespace)
		all = append(all, obj)
	}
	return onThisMachine(all, FreePort())
}

// life holds every version of a resource that the API server has stored.
type life struct {
	object
	mu       sync.Mutex
	versions objects
}

func follow(like object) *life {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(like.GroupVersionKind())
	watch, err := cluster.Watch(ctx, list, client.InNamespace(like.GetNamespace()))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(watch.Stop)
	l := &life{object: like}
	go func() {
		for event := range watch.ResultChan() {
			if version, ok := event.Object.(object); ok {
				l.mu.Lock()
				l.versions = append(l.versions, version)
				l.mu.Unlock()
			}
		}
	}()
	return l
}

// states returns "<kstatus> <Argo CD's health>, <whether the controller has reported>: <message>" for each version
// of a generation. The internal kinds are never in Git, and have no script.
func (l *life) states(generation int64) (all []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, version := range l.versions {
		if version.GetGeneration() != generation {
			continue
		}
		state, message := kstatus(version)
		health, reported := "-", "unreported"
		if healthScript(version) != "" {
			health, message = argoHealth(version)
		}
		if observed, _, _ := unstructured.NestedInt64(version.Object, "status", "observedGeneration"); observed == generation {
			reported = "reported"
		}
		all = append(all, fmt.Sprintf("%s %s, %s: %s", state, health, reported, message))
	}
	return all
}

// judged matches a state, or for an internal kind the part that is kstatus's.
func (l *life) judged(state, health, more string) OmegaMatcher {
	if l.GroupVersionKind().Group == componentsv1.GroupVersion.Group {
		health = "-"
	}
	return HavePrefix(state + " " + health + ", " + more)
}

func (l *life) await(generation int64, want OmegaMatcher) {
	GinkgoHelper()
	Eventually(func() []string {
		all := l.states(generation)
		return all[max(0, len(all)-1):]
	}).Should(ConsistOf(want), nameOf(l.object))
}

func followLives() {
	cluster.Set(Platform(), "/spec", "{}")
	Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", true, "every component is Removed"))
	cluster.Remove(Platform())
	namespace := cluster.NewNamespace()
	written := append(operands(namespace), Objects(File("config/samples/platform.yaml"))...)
	all := slices.Clone(written)
	for _, kind := range []string{"Router", "TraefikOfficer", "Streamline"} {
		all = append(all, Untyped(componentsv1.GroupVersion.WithKind(kind), "", "default"))
	}
	var lives []*life
	for _, obj := range all {
		lives = append(lives, follow(obj))
	}
	Expect(lives).To(HaveLen(9))

	By("creating them, where no pod becomes ready")
	pods.held.Store(true)
	DeferCleanup(pods.held.Store, false)
	kubectl(written, "create", "-f", "-")
	for _, l := range lives {
		l.await(1, l.judged("InProgress", "Progressing", "reported"))
		Expect(l.states(1)).To(And(HaveEach(l.judged("InProgress", "Progressing", "")), ContainElement(ContainSubstring("unreported"))), nameOf(l.object))
	}

	By("letting them roll out")
	pods.held.Store(false)
	cluster.StartNode(namespace, "orders", brokers)
	cluster.MustApply(namespace, storefront)
	for _, l := range lives {
		l.await(1, l.judged("Current", "Healthy", "reported"))
	}

	By("pausing each of the users' resources for a while")
	for _, l := range lives[:5] {
		cluster.Edit(l.object, `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		l.await(1, l.judged("Current", "Suspended", "reported: paused by the annotation"))
		cluster.Edit(l.object, `metadata: {annotations: null}`)
		l.await(1, l.judged("Current", "Healthy", "reported"))
	}

	By("giving each a spec that cannot be met")
	const badPatch = `{patches: [{target: {kind: Nothing}, patch: "[{op: remove, path: /spec}]"}]}`
	mistakes := map[string]struct{ spec, cause string }{
		"SemanticRouter":    {`{persistence: {existingClaim: lost}}`, "there is no claim lost"},
		"UrlPerformance":    {`{urlPatterns: [{pattern: (a), replacement: $1x}]}`, "spec.urlPatterns[0].replacement"},
		"StreamlineCluster": {`{storage: {size: 1Gi}}`, "cannot shrink"},
		"StreamlineTopic":   {`{partitions: 1}`, "the topic has 4"},
		"StreamlineUser":    {`{authentication: {credentials: {secretRef: lost}}}`, "there is no Secret lost"},
		"Platform":          {fmt.Sprintf(`{components: {router: %s, traefikOfficer: %[1]s, streamline: %[1]s}}`, badPatch), "patches[0]"},
	}
	for _, l := range lives {
		mistake, public := mistakes[l.GetKind()]
		if public {
			cluster.Edit(l.object, "spec: "+mistake.spec)
		} else {
			mistake = mistakes["Platform"]
		}
		l.await(2, And(l.judged("Failed", "Degraded", "reported"), ContainSubstring(mistake.cause)))
		Expect(l.states(2)[0]).To(l.judged("InProgress", "Progressing", "unreported"), nameOf(l.object))
		Expect(l.states(2)).NotTo(ContainElement(Or(HavePrefix("Current"), ContainSubstring(" Healthy, "))), nameOf(l.object))
	}

	By("deleting them, while a finalizer holds them")
	for _, l := range lives {
		cluster.Edit(l.object, `metadata: {finalizers: [example.test/slow]}`)
		cluster.Remove(l.object)
		DeferCleanup(cluster.Edit, l.object, `metadata: {finalizers: null}`)
		l.await(3, l.judged("Terminating", "Progressing", ""))
	}
}
