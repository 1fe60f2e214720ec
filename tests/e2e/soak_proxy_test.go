//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const proxyObjects = `{apiVersion: v1, kind: Service, metadata: {name: fault-proxy}, spec: {selector: {app: fault-proxy}, ports: [{name: api, port: 6443}, {name: control, port: 8000}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: fault-proxy}, data: {kubeconfig: '{apiVersion: v1, kind: Config, current-context: fault-proxy,
	contexts: [{name: fault-proxy, context: {cluster: fault-proxy, user: pod}}],
	clusters: [{name: fault-proxy, cluster: {server: "https://fault-proxy.` + home + `.svc:6443", insecure-skip-tls-verify: true}}],
	users: [{name: pod, user: {tokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}}]}'}}`

// behindProxy patches a Deployment, given its name and its container's. Kingpost's image has no shell, so signals come
// from a second container.
const behindProxy = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-%s}, spec: {replicas: 2, template: {spec: {
  shareProcessNamespace: true, volumes: [{name: fault-proxy, configMap: {name: fault-proxy}}], containers: [
  {name: %s, env: [{name: KUBECONFIG, value: /fault-proxy/kubeconfig}], volumeMounts: [{name: fault-proxy, mountPath: /fault-proxy}]},
  {name: shell, image: '` + doubles + `', command: [sleep, '86400'],
   securityContext: {runAsUser: 65532, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}}}`

var processes = append([]string{"operator"}, Names...)

// putBehindProxy lasts until the spec ends.
func putBehindProxy() {
	GinkgoHelper()
	cluster.MustApply(home, proxyObjects)
	runPod(home, "fault-proxy", doubles, `command: [/doubles, fault-proxy], readinessProbe: {tcpSocket: {port: 8000}, periodSeconds: 1}`, outsideZones)
	kubectl("-n", home, "wait", "pod/fault-proxy", "--for=condition=Ready", "--timeout=2m")
	manager := Fetch(cluster, controller("operator"))
	DeferCleanup(func() {
		setFault(proxyFault{})
		cluster.Set(controller("operator"), "/spec", JSON(manager.Spec))
		resetPlatform()
		kubectl("-n", home, "rollout", "status", "deployment/"+manager.Name, "--timeout=3m")
		Eventually(pods(home, "name", "kingpost")).Should(HaveLen(len(processes)))
		kubectl("-n", home, "delete", "pod/fault-proxy", "service/fault-proxy", "configmap/fault-proxy")
	})

	block := func(name string) string {
		return fmt.Sprintf(`{replicas: 2, patches: [{patch: %q}]}`, fmt.Sprintf(behindProxy, name, "controller"))
	}
	cluster.Edit(Platform(), fmt.Sprintf(`spec: {components: {router: %s, traefikOfficer: %s, streamline: %s}}`, block("router"), block("traefik-officer"), block("streamline")))
	cluster.Edit(controller("operator"), fmt.Sprintf(behindProxy, "operator", "manager"))
}

type proxyFault struct {
	Kind    string
	Clients []string
	Seed    uint64
}

// setFault returns how often the last fault was injected.
func setFault(fault proxyFault) int {
	GinkgoHelper()
	return askProxy(core.RESTClient().Post().Body([]byte(JSON(fault))))
}

// faultHits returns how often the present fault was injected.
func faultHits() int {
	GinkgoHelper()
	return askProxy(core.RESTClient().Get())
}

func askProxy(request *rest.Request) int {
	GinkgoHelper()
	answer, err := request.Namespace(home).Resource("services").Name("fault-proxy:control").SubResource("proxy").DoRaw(ctx)
	Expect(err).NotTo(HaveOccurred())
	hits, err := strconv.Atoi(strings.TrimSpace(string(answer)))
	Expect(err).NotTo(HaveOccurred())
	return hits
}

// replicasOf returns a process's pods once both serve and one leads. That one comes first.
func replicasOf(process string) (replicas []corev1.Pod) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		var err error
		replicas, err = pods(home, "component", process)()
		g.Expect(err).NotTo(HaveOccurred())
		replicas = slices.DeleteFunc(replicas, func(pod corev1.Pod) bool { return !serving(&pod) || !ptr.Deref(pod.Spec.ShareProcessNamespace, false) })
		g.Expect(replicas).To(HaveLen(2), process)
		holder := leaseHolder(process)
		if strings.HasPrefix(holder, replicas[1].Name+"_") {
			slices.Reverse(replicas)
		}
		g.Expect(holder).To(HavePrefix(replicas[0].Name + "_"))
	}).Should(Succeed())
	return replicas
}

func leaseHolder(process string) string {
	GinkgoHelper()
	return ptr.Deref(Fetch(cluster, Named[coordinationv1.Lease](home, "kingpost-"+process)).Spec.HolderIdentity, "")
}

// forgetRestarts replaces pods that have restarted. The kubelet would otherwise wait longer each time, up to five minutes.
func forgetRestarts() {
	GinkgoHelper()
	all, err := pods(home, "name", "kingpost")()
	Expect(err).NotTo(HaveOccurred())
	for _, pod := range all {
		if pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.RestartCount > 0 }) {
			cluster.Remove(&pod)
		}
	}
}

func signal(pod corev1.Pod, name string) {
	GinkgoHelper()
	kubectl("-n", home, "exec", pod.Name, "-c", "shell", "--", "sh", "-c", "kill -"+name+" $(pidof kingpost)")
}
