//go:build e2e

package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("A tenant finds the causes of five faults with status and logs alone", Label("workloads", "diagnose"), func() {
	namespace := cluster.NewNamespace()
	DeferCleanup(discard, namespace)
	tenant := cluster.AsUser(namespace, "admin")
	router := func(name, spec string) string {
		return `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: ` + name + `}, spec: {` + onDoubles + `, ` + spec + `}}`
	}
	for _, resource := range []string{
		router("crashing", `resources: {requests: {cpu: 10m}}, config: {semantic_cache: {max_entries: 13}}`),
		router("greedy", `resources: {requests: {cpu: "1000"}}`),
		streaming("StreamlineCluster", "unpulled", `image: "localhost/stand-in:absent", resources: {requests: {cpu: 10m}}`),
		streaming("StreamlineCluster", "classless", `image: "localhost/stand-in:e2e", storage: {storageClassName: absent}`),
		streaming("StreamlineTopic", "stray", `clusterRef: events, clusterNamespace: kafka`),
	} {
		tenant.MustApply(namespace, resource)
	}
	// expect waits until a command prints every pattern.
	expect := func(args []string, patterns ...string) {
		GinkgoHelper()
		var output string
		Eventually(func(g Gomega) {
			output, _ = tenant.Kingpost(args...)
			for _, pattern := range patterns {
				g.Expect(output).To(MatchRegexp(pattern))
			}
		}).WithPolling(time.Second).Should(Succeed())
		GinkgoWriter.Println(args, "\n"+output)
	}

	expect([]string{"status"},
		`0 of 5 resources are Ready`,
		`SemanticRouter crashing .* container router exited with code 1: .*unlucky cache size`,
		`kingpost logs semanticrouter/crashing -n \S+ -c router --previous`,
		`Pod greedy-\S+ .*Insufficient cpu`, `Warning FailedScheduling`,
		`Pod unpulled-0 +Stalled +cannot pull image localhost/stand-in:absent`,
		`PersistentVolumeClaim data-classless-0 .*storage class absent`, `Warning ProvisioningFailed .*"absent" not found`,
		`StreamlineTopic stray .*there is no StreamlineCluster events in the namespace kafka that admits this namespace`,
		`Not seen +you may not read StreamlineCluster kafka/events`)

	expect([]string{"logs", "semanticrouter/crashing", "-c", "router", "--previous"}, `\[crashing-\S+/router\] .*"stacktrace":"main.main"`)
	expect([]string{"logs", "greedy"}, `has not started: no node can take its pod: .*Insufficient cpu`)
	expect([]string{"logs", "unpulled"}, `has not started: cannot pull image localhost/stand-in:absent`)
	expect([]string{"logs", "classless"}, `no container has started`, `"absent" not found`)
	expect([]string{"logs", "stray"}, `you may not read those of StreamlineCluster kafka/events`, `that admits this namespace`)
})
