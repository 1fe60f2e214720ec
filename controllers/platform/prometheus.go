package platform

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// prometheusChecker finds the Prometheus operator's servers that Kingpost's NetworkPolicies keep from its metrics.
type prometheusChecker struct {
	kingpostNamespace string
	optionalKinds     *optionalapi.Tracker
	references        *watch.References
}

// newPrometheusChecker returns a checker whose watches last until ctx ends. It calls onKindChange when the cluster
// starts or stops serving one of the Prometheus operator's kinds.
func newPrometheusChecker(
	ctx context.Context, dynamicClient dynamic.Interface, kingpostNamespace string, onKindChange func(),
) *prometheusChecker {
	return &prometheusChecker{
		kingpostNamespace: kingpostNamespace,
		references:        watch.NewReferences(ctx, dynamicClient),
		optionalKinds:     optionalapi.NewTracker(ctx, dynamicClient, func(schema.GroupVersionKind) { onKindChange() }),
	}
}

// check sets the condition PrometheusShutOut, given spec.monitoring.from. If it cannot list the servers, it returns
// how soon to try again.
func (c *prometheusChecker) check(
	ctx context.Context, p *platformv1.Platform, from netpolicy.Peers,
) (retryAfter time.Duration) {
	isServed := func(kind schema.GroupVersionKind) (bool, error) {
		if !optionalapi.IsOptional(kind) {
			return true, nil
		}
		source, err := c.optionalKinds.ProviderUID(ctx, kind)
		return source != "", err
	}
	finder := c.references.Begin(ctx, client.ObjectKeyFromObject(p), isServed)
	defer finder.End()

	peers := netpolicy.Scrapers(from, c.kingpostNamespace)
	admitted, shutOut := classifyServers(finder, peers, c.kingpostNamespace)
	status := &p.Status.Status
	const condition = platformv1.ConditionPrometheusShutOut
	switch {
	case finder.Err() != nil:
		why := conditions.Ready(common.ReasonNotObserved, "the manager cannot list the cluster's Prometheus servers")
		conditions.SetUnknown(status, p.Generation, condition, why)
		log.FromContext(ctx).Error(finder.Err(), "Cannot look for Prometheus servers")
		return time.Minute
	case len(shutOut) > 0:
		remedy := "label its namespace with metrics=enabled, or set spec.monitoring.from"
		if len(from) > 0 {
			remedy = "add it to spec.monitoring.from, unless an address range there holds its pods"
		}
		why := conditions.Ready(platformv1.ReasonNotAdmitted, "%s cannot read the metrics, which admit only %s; %s",
			conditions.JoinItems(shutOut), netpolicy.Describe(peers), remedy)
		conditions.SetBool(status, p.Generation, condition, true, why)
	case len(admitted) > 0:
		why := conditions.Ready(platformv1.ReasonAdmitted, "the metrics admit %s", conditions.JoinItems(admitted))
		conditions.SetBool(status, p.Generation, condition, false, why)
	default:
		meta.RemoveStatusCondition(&status.Conditions, condition)
	}
	return 0
}

// classifyServers returns the sorted names of the servers that peers admit, and of the servers that they do not admit.
// It leaves out a server that would not scrape Kingpost anyway.
func classifyServers(
	finder lookup.Finder, peers netpolicy.Peers, kingpostNamespace string,
) (admitted, shutOut []string) {
	namespaceKind := corev1.SchemeGroupVersion.WithKind("Namespace")
	for _, kind := range []schema.GroupVersionKind{optionalapi.Prometheus, optionalapi.PrometheusAgent} {
		query := lookup.Query{Kind: kind, MaxObjectBytes: 4 * lookup.SmallObjectBytes}
		for _, server := range lookup.List[prometheusServer](finder, query) {
			namespace := lookup.Get[corev1.Namespace](finder, namespaceKind, "", server.Namespace)
			ignoresKingpost := server.scrapesOnlyOwnNamespace() && server.Namespace != kingpostNamespace
			if namespace == nil || ignoresKingpost {
				continue
			}
			name := fmt.Sprintf("%s %s/%s", kind.Kind, server.Namespace, server.Name)
			if netpolicy.Admits(peers, namespace.Labels, server.podLabels(kind)) {
				admitted = append(admitted, name)
			} else {
				shutOut = append(shutOut, name)
			}
		}
	}
	slices.Sort(admitted)
	slices.Sort(shutOut)
	return admitted, shutOut
}

// prometheusServer holds the fields that we read, which a Prometheus and a PrometheusAgent both have.
type prometheusServer struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		PodMetadata struct {
			Labels labels.Set `json:"labels"`
		} `json:"podMetadata"`
		ServiceMonitorSelector          *metav1.LabelSelector     `json:"serviceMonitorSelector"`
		ServiceMonitorNamespaceSelector *metav1.LabelSelector     `json:"serviceMonitorNamespaceSelector"`
		AdditionalScrapeConfigs         *corev1.SecretKeySelector `json:"additionalScrapeConfigs"`
	} `json:"spec"`
}

// scrapesOnlyOwnNamespace reports whether the server uses only the ServiceMonitors of its own namespace, as a team's
// own Prometheus does.
func (s *prometheusServer) scrapesOnlyOwnNamespace() bool {
	return s.Spec.ServiceMonitorSelector != nil &&
		s.Spec.ServiceMonitorNamespaceSelector == nil &&
		s.Spec.AdditionalScrapeConfigs == nil
}

// podLabels returns the labels that the Prometheus operator gives the server's pods.
func (s *prometheusServer) podLabels(kind schema.GroupVersionKind) labels.Set {
	fromOperator := labels.Set{
		"app.kubernetes.io/name":       "prometheus-agent",
		"app.kubernetes.io/instance":   s.Name,
		"app.kubernetes.io/managed-by": "prometheus-operator",
		"operator.prometheus.io/name":  s.Name,
	}
	if kind == optionalapi.Prometheus {
		fromOperator["app.kubernetes.io/name"] = "prometheus"
		fromOperator["prometheus"] = s.Name
	}
	return labels.Merge(s.Spec.PodMetadata.Labels, fromOperator)
}
