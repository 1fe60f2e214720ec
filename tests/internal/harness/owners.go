package harness

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// ownerKinds are the kinds that each component's controller names in owner references.
var ownerKinds = map[string][]schema.GroupVersionKind{
	"router": {routerv1.GroupVersion.WithKind("SemanticRouter")},
	"streamline": {
		streamlinev1.GroupVersion.WithKind("StreamlineCluster"),
		streamlinev1.GroupVersion.WithKind("StreamlineUser"),
	},
}

// awaitOwnerKinds returns once the API server admits a component's owner references. Its admission learns of new kinds
// only every 30 seconds. A controller that starts sooner backs off, at worst for longer than a spec waits.
func (p *Plane) awaitOwnerKinds(name string) {
	GinkgoHelper()
	if len(ownerKinds[name]) == 0 {
		return
	}
	probe := Named[corev1.Service](Home, "probe")
	probe.Spec.ClusterIP = corev1.ClusterIPNone
	for _, owner := range ownerKinds[name] {
		probe.OwnerReferences = append(probe.OwnerReferences, metav1.OwnerReference{
			APIVersion:         owner.GroupVersion().String(),
			Kind:               owner.Kind,
			Name:               "probe",
			UID:                types.UID(owner.Kind),
			BlockOwnerDeletion: new(true),
		})
	}
	services := corev1client.NewForConfigOrDie(p.Account(name)).Services(Home) // An admin is not checked.
	Eventually(func() error {
		_, err := services.Create(context.Background(), probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err
	}).WithTimeout(2 * time.Minute).WithPolling(250 * time.Millisecond).Should(Succeed())
}
