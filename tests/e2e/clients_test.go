//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// runPod starts a pod that passes Pod Security "restricted", with more of its container's fields and of its own.
func runPod(namespace, name, image, container, rest string) {
	GinkgoHelper()
	cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: %[1]s}}, spec: {
		terminationGracePeriodSeconds: 1, restartPolicy: Never, securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}},
		containers: [{name: main, image: %q, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}, %s}], %s}}`, name, image, container, rest))
}

// runBackend starts a model server behind a Service of its name, with more of its pod's fields.
func runBackend(namespace, name, rest string) {
	GinkgoHelper()
	runPod(namespace, name, doubles, `command: [/doubles, backend, `+name+`], readinessProbe: {tcpSocket: {port: 8000}, periodSeconds: 1}`, rest)
	cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: `+name+`}, spec: {selector: {app: `+name+`}, ports: [{name: http, port: 8000}]}}`)
}

// awaitRoute waits until the pod "client" can connect to a Service, which kube-proxy allows some time after its pods are ready.
func awaitRoute(namespace, address string) {
	GinkgoHelper()
	Eventually(func() error {
		return kubectlCommand("-n", namespace, "exec", "client", "--", "/doubles", "reach", address).Run()
	}).Should(Succeed(), address)
}

// whileRunning keeps one of the doubles' clients sending for as long as change takes, and decodes its counts.
func whileRunning[T any](command *exec.Cmd, outcomes *T, change func()) {
	GinkgoHelper()
	input, err := command.StdinPipe()
	Expect(err).NotTo(HaveOccurred())
	traffic := Run(command)
	Eventually(traffic.Err).Should(gbytes.Say("sending"))
	change()
	Expect(input.Close()).To(Succeed())
	Eventually(traffic).Should(gexec.Exit(0))
	Expect(json.Unmarshal(traffic.Out.Contents(), outcomes)).To(Succeed())
	AddReportEntry("outcomes", *outcomes)
}
