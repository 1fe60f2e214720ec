//go:build integration

package security

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// podOf returns the pod that Kubernetes would make for a Deployment, a StatefulSet or a Job.
func podOf(workload *unstructured.Unstructured) *corev1.Pod {
	GinkgoHelper()
	spec := convert[struct {
		Spec struct {
			Template corev1.PodTemplateSpec         `json:"template"`
			Claims   []corev1.PersistentVolumeClaim `json:"volumeClaimTemplates"`
		} `json:"spec"`
	}](workload).Spec
	pod := &corev1.Pod{ObjectMeta: spec.Template.ObjectMeta, Spec: spec.Template.Spec}
	pod.Namespace, pod.Name = workload.GetNamespace(), workload.GetName()+"-0"
	for _, claim := range spec.Claims {
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + pod.Name},
		}})
	}
	return pod
}

func workload(kind, namespace, name string) *unstructured.Unstructured {
	GinkgoHelper()
	return Fetch(admin, Untyped(appsv1.SchemeGroupVersion.WithKind(kind), namespace, name))
}

// expectRestricted has the API server admit a pod, and refuse it once one container has lost its security settings.
func expectRestricted(pod *corev1.Pod, containers ...string) {
	GinkgoHelper()
	Expect(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)).To(HaveLen(len(containers)))
	for _, name := range containers {
		Expect(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)).To(ContainElement(HaveField("Name", name)))
	}
	Expect(admin.Create(ctx, pod.DeepCopy(), client.DryRunAll)).To(Succeed())
	control := pod.DeepCopy()
	control.Spec.Containers[0].SecurityContext = nil
	Expect(admin.Create(ctx, control, client.DryRunAll)).To(MatchError(ContainSubstring(`violates PodSecurity "restricted:latest"`)))
}

var _ = Describe(`Pod Security "restricted"`, func() {
	It("is on the install's namespace, and admits the manager and the controllers", func() {
		expectRestricted(podOf(workload("Deployment", Home, "kingpost-operator")), "manager")
		for _, name := range Names {
			expectRestricted(podOf(workload("Deployment", Home, "kingpost-"+name)), "controller")
		}
	})

	It("admits the pods of the chart, of its hook and of the bundle", func() {
		shipped := slices.DeleteFunc(slices.Concat(chart(), FromBundle(Home, Image)), func(obj *unstructured.Unstructured) bool {
			return obj.GetKind() != "Deployment" && obj.GetKind() != "Job"
		})
		Expect(shipped).To(HaveLen(3))
		for _, obj := range shipped {
			expectRestricted(podOf(obj), map[string]string{"Deployment": "manager", "Job": "uninstall"}[obj.GetKind()])
		}
	})

	// podFor returns the pod of a resource that is given some settings.
	podFor := func(resource, kind, spec string, openShift bool) *corev1.Pod {
		t := newTenant()
		if openShift {
			admin.Edit(Named[corev1.Namespace]("", t.namespace), `metadata: {annotations: {openshift.io/sa.scc.uid-range: 1000700000/10000}}`)
		}
		t.furnish()
		obj := t.add(resource)
		t.Edit(obj, "spec: {"+spec+"}")
		awaitPass(obj)
		Expect(JSON(Fetch(admin, obj))).NotTo(MatchRegexp("InvalidSpec|InvalidSecret|Refused"))
		return podOf(workload(kind, t.namespace, obj.GetName()))
	}
	const models = `config: {semantic_cache: {backend_type: redis, redis: {connection: {host: h, password_secret_ref: {name: own, key: password}}}}}`

	DescribeTable("admits a router",
		func(spec string, openShift bool, more ...string) {
			pod := podFor(router, "Deployment", spec, openShift)
			expectRestricted(pod, append(more, "trust", "router", "envoy", "processor")...)
			Expect(pod.Spec.AutomountServiceAccountToken).To(HaveValue(BeFalse()))
		},
		Entry("with the management API", `service: {api: {}}`, false),
		Entry("with models on a claim, and a password", models, false, "download-models"),
		Entry("with a claim for each pod", models+`, autoscaling: {enabled: true}`, false, "download-models"),
		Entry("with models on the node", models+`, persistence: {enabled: false}`, false, "download-models"),
		Entry("with a claim that is only read", models+`, persistence: {existingClaim: own, accessMode: ReadOnlyMany}`, false, "download-models"),
		Entry("with a certificate, on OpenShift", models+`, openshift: {routes: {enabled: true, tls: {termination: reencrypt}}}`, true, "download-models"),
		Entry("with security settings that name only a part", models+`, securityContext: {runAsUser: 7}, podSecurityContext: {fsGroup: 7}`, false, "download-models"),
	)

	const guarded = `tls: {enabled: true, mtlsEnabled: true}, authentication: {enabled: true}, rackAwareness: {enabled: true}`
	DescribeTable("admits a broker",
		func(resource, spec string, openShift bool, more ...string) {
			pod := podFor(resource, "StatefulSet", spec, openShift)
			expectRestricted(pod, append(more, "broker")...)
			Expect(pod.Spec.AutomountServiceAccountToken).To(HaveValue(BeFalse()))
		},
		Entry("of Streamline", broker, ``, false, "tools", "sidecar"),
		Entry("of Streamline with TLS, users and racks, on OpenShift", broker, guarded, true, "tools", "sidecar"),
		Entry("of Kafka", kafka, ``, false),
		Entry("of Kafka with TLS, users and racks, on OpenShift", kafka, guarded, true),
	)

	It("refuses a router that asks for root", func() {
		pod := podFor(router, "Deployment", `podSecurityContext: {runAsUser: 0}`, false)
		Expect(admin.Create(ctx, pod, client.DryRunAll)).To(MatchError(ContainSubstring("runAsUser=0")))
	})
})
