//go:build integration

package plan

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"text/template"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/apply"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random edits")
	rounds = flag.Int("rounds", 1, "how often each setting is changed, with each way of applying")
)

// choices are the values of each setting in testdata/world.yaml.tmpl. A world starts with the first.
var choices = map[string][]string{
	"controller": {"", "logLevel: debug", "replicas: 2", "resources: {limits: {memory: 1Gi}}",
		`patches: [{target: {kind: Service}, patch: '[{op: add, path: /metadata/labels/team, value: ai}]'}]`},
	"officer":    {"", "window: 1m", "sources: [{name: edge, pods: {namespace: default}}]", "replicas: 3"},
	"images":     {"", "mirrors: [{source: ghcr.io, mirror: mirror.example.test/ghcr}]", "pullSecrets: [{name: pull}]"},
	"outside":    {"", `proxy: {httpsProxy: "http://proxy.example.test:3128"}`, "bundle"},
	"monitoring": {"", "interval: 1m", "labels: {release: main}", "managementState: Removed"},

	"scale":    {"replicas: 1", "replicas: 3", "replicas: 0", "autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 4}"},
	"keyword":  {"golang", "python", "rust"},
	"extra":    {"", "env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: given, key: password}}}]", "ingress: {enabled: true, hosts: [{host: chat.example.test, paths: [{path: /}]}]}"},
	"cache":    {"", "password: hunter2-inline", "password_secret_ref: {name: given, key: password}"},
	"password": {"hunter2-a", "hunter2-b", "hunter2-c"},
	"port":     {"8000", "9000"},

	"broker":   {"", "logLevel: debug", "metricsEnabled: false", "kafkaPort: 9093"},
	"security": {"authentication: {enabled: true}", "authentication: {enabled: true}, tls: {enabled: true}", "authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}"},
	"login":    {"type: scram-sha-512", "type: scram-sha-256", "type: scram-sha-512, credentials: {secretRef: given}"},
	"rights":   {"Read", "Read, Write"},
	"present":  {"user router topic", "router topic", "user", "user topic"},
}

// world is what the admin keeps in Git.
type world struct {
	namespace string
	settings  map[string]string
}

func (w world) save() (all string, documents []string) {
	GinkgoHelper()
	var text strings.Builder
	page := template.Must(template.New("world.yaml.tmpl").Option("missingkey=error").Funcs(template.FuncMap{"has": strings.Contains}).ParseFiles("testdata/world.yaml.tmpl"))
	values := maps.Clone(w.settings)
	if values["namespace"] = w.namespace; values["outside"] == "bundle" {
		values["outside"] = "trustedCABundle: " + JSON(Certificate("corporate"))
	}
	Expect(page.Execute(&text, values)).To(Succeed())
	documents = strings.Split(text.String(), "\n---\n")
	return file(documents...), documents
}

// carryOut plans some files, has do apply them, and expects just what was planned. It returns the plan, and the state
// from which to go on: starting there shows a change that comes late.
func carryOut(before snapshot, do func(), args ...string) ([]entry, snapshot) {
	GinkgoHelper()
	plan, code := planned(args...)
	Expect(before.actions(take())).To(BeEmpty(), "the last change was not over, or plan has changed something")
	changes := slices.ContainsFunc(plan, func(e entry) bool { return e.Action != "none" })
	refusals := slices.ContainsFunc(plan, func(e entry) bool { return len(e.Refusals) > 0 })
	Expect(code).To(Equal(map[bool]int{true: 1, false: map[bool]int{true: 2}[changes]}[refusals]))
	do()
	var after snapshot
	Eventually(func() []string {
		after = play()
		return planErrors(plan, before, after)
	}).WithPolling(50 * time.Millisecond).MustPassRepeatedly(3).Should(BeEmpty())
	return plan, after
}

// applying applies the Platform first, and waits for its controllers and their CRDs, as GitOps waves would.
func applying(documents []string, how ...string) func() {
	return func() {
		GinkgoHelper()
		kubectl(append([]string{"apply", "-f", file(documents[0])}, how...)...)
		Eventually(func() (any, error) { play(); return Live(plane.Cluster, Platform())() }).Should(BeReady())
		kubectl(append([]string{"apply", "-f", file(documents[1:]...)}, how...)...)
	}
}

// expectAsRendered holds every object that render prints to the one in the cluster. That includes the hash of what
// the controller applied, so nothing else was.
func expectAsRendered(path, namespace string, now snapshot) {
	GinkgoHelper()
	done := kingpost("render", "-f", path, "--namespace", Home, "--image", Image)
	Expect(done.Code).To(BeZero(), done.Err)
	expectNoSecret(done.Out)
	unrendered := maps.Clone(now)
	maps.DeleteFunc(unrendered, func(key string, obj *unstructured.Unstructured) bool {
		kept := strings.HasPrefix(key, "PersistentVolumeClaim ") || strings.HasPrefix(key, "CustomResourceDefinition ")
		return !apply.WasApplied(obj) || kept || !slices.Contains([]string{namespace, Home, "default"}, obj.GetNamespace())
	})
	for _, obj := range Objects(done.Out) {
		key := find(keyOf(obj.GetKind(), obj), now)
		if key == "RoleBinding traefik/kingpost-log-reader" {
			continue // With no cluster to ask, render takes every namespace to exist.
		}
		Expect(now).To(HaveKey(key))
		applied := leaves(now[key])
		for path, value := range leaves(obj) {
			autoscaled := path == "spec.replicas" && now["HorizontalPodAutoscaler"+strings.TrimPrefix(key, "Deployment")] != nil
			Expect(autoscaled || fits(value, applied[path])).To(BeTrue(), "%s: %s is rendered as %q and applied as %q", key, path, value, applied[path])
		}
		delete(unrendered, key)
	}
	Expect(slices.Collect(maps.Keys(unrendered))).To(BeEmpty(), "these are applied and not rendered")
}

// One round draws only some of the choices, so a wrong one would show only in the long form.
var _ = It("Every choice of the random edits is valid", func() {
	most := 0
	for _, values := range choices {
		most = max(most, len(values))
	}
	for i := range most {
		w := world{"world", map[string]string{}}
		for name, values := range choices {
			w.settings[name] = values[i%len(values)]
		}
		w.settings["present"] = choices["present"][0]
		path, _ := w.save()
		done := kingpost("render", "-f", path, "--image", Image)
		Expect(done.Code).To(BeZero(), done.Err)
	}
})

var _ = DescribeTable("Over random edits, plan predicts just what then changes, and render is what is applied", func(salt uint64, how ...string) {
	random := rand.New(rand.NewPCG(*seed, salt))
	w := world{fmt.Sprint("world-", salt), map[string]string{}}
	for name, values := range choices {
		w.settings[name] = values[0]
	}
	startOver()
	path, documents := w.save()
	_, now := carryOut(take(), applying(documents, how...), "-f", path)
	expectAsRendered(path, w.namespace, now)

	for range *rounds {
		names := slices.Sorted(maps.Keys(choices))
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for some := range slices.Chunk(names, 3) {
			old, oldDocuments := w.save()
			for _, name := range some {
				others := slices.DeleteFunc(slices.Clone(choices[name]), func(value string) bool { return value == w.settings[name] })
				w.settings[name] = others[random.IntN(len(others))]
				By(fmt.Sprintf("%s: %.80s", name, w.settings[name]))
			}
			path, documents = w.save()
			_, now = carryOut(now, func() { prune(oldDocuments, documents); applying(documents, how...)() }, "-f", path, "--delete", old)
		}
		expectAsRendered(path, w.namespace, now)
	}
	By("planning the same files again")
	Expect(kingpost("plan", "-f", path)).To(And(HaveField("Code", 0), HaveField("Out", HaveSuffix("No changes.\n"))))
	Consistently(func() map[string]string { return now.actions(play()) }).Should(BeEmpty())
},
	Entry("applied on the client", uint64(1)),
	Entry("applied on the server", uint64(2), "--server-side", "--field-manager", "gitops", "--force-conflicts"),
)

// prune deletes the objects that have left the files.
func prune(old, current []string) {
	kept := map[string]bool{}
	for _, obj := range Objects(strings.Join(current, "\n---\n")) {
		kept[keyOf(obj.GetKind(), obj)] = true
	}
	for _, obj := range Objects(strings.Join(old, "\n---\n")) {
		if !kept[keyOf(obj.GetKind(), obj)] {
			plane.Remove(obj)
		}
	}
}

// startOver deletes every resource of Kingpost's, and returns once all that they owned has gone.
func startOver() {
	GinkgoHelper()
	Eventually(func() (left []string) {
		for key, obj := range play() {
			if slices.Contains(resources, obj.GetKind()) {
				// A controller here outlives its Deployment for a moment, unseen by the manager, and may put one back.
				noFinalizers := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
				Expect(client.IgnoreNotFound(cmp.Or(plane.Delete(ctx, obj.DeepCopy()), plane.Patch(ctx, obj.DeepCopy(), noFinalizers)))).To(Succeed())
			} else if len(obj.GetOwnerReferences()) == 0 {
				continue
			}
			left = append(left, key)
		}
		return left
	}).Should(BeEmpty())
}

var resources = []string{"Platform", "SemanticRouter", "IntelligentPool", "IntelligentRoute", "UrlPerformance", "StreamlineCluster", "StreamlineTopic", "StreamlineUser"}
