//go:build integration

package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("A router adopts a claim that was restored from another namespace", func() {
	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: chat-models,
		annotations: {kingpost.io/owner: SemanticRouter/prod/chat, kingpost.io/adopt: "true"}},
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}`)
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat},
		spec: {config: {semantic_cache: {}}}}`)
	Expect(Fetch(cluster, Named[appsv1.Deployment](namespace, "chat")).Spec.Template.Spec.Volumes).To(
		ContainElement(HaveField("PersistentVolumeClaim", &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "chat-models"})))
	Expect(Fetch(cluster, Named[corev1.PersistentVolumeClaim](namespace, "chat-models")).Annotations).To(
		HaveKeyWithValue("kingpost.io/owner", "SemanticRouter/"+namespace+"/chat"))
})
