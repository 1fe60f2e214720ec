package officer

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

// sharedMetrics describes the UrlPerformance that the Platform's block measure asks for.
var sharedMetrics = &component.SharedService{
	Field: "measure",
	Kind:  officerv1.GroupVersion.WithKind("UrlPerformance"),
	Name:  platformv1.SharedMetricsName,
	Build: buildSharedMetrics,
	SetAddress: func(status *platformv1.SharedService, live *unstructured.Unstructured) {
		status.Address = fmt.Sprintf("http://%s.%s.svc:%d/metrics", officerName, live.GetNamespace(), trafficPort)
	},
	Conditions: []string{officerv1.ConditionReadingLogs},
}

func buildSharedMetrics(internal component.Resource) client.Object {
	settings, ok := internal.(*componentsv1.TraefikOfficer)
	if !ok || settings.Spec.Measure == nil {
		return nil
	}
	return &officerv1.UrlPerformance{Spec: officerv1.UrlPerformanceSpec{
		NamespaceSelector: settings.Spec.Measure.NamespaceSelector.DeepCopy(),
		TargetSelector:    &metav1.LabelSelector{},
	}}
}
