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
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/watch"
)

// scrapers finds the Prometheus operator's servers that may not read Kingpost's metrics.
type scrapers struct {
	home       string
	served     *optionalapi.Tracker
	references *watch.References
	kindsBell  reconciler.Trigger
}

func newScrapers(life context.Context, anyKind dynamic.Interface, home string) *scrapers {
	s := &scrapers{home: home, references: watch.NewReferences(life, anyKind)}
	s.served = optionalapi.NewTracker(life, anyKind, func(schema.GroupVersionKind) {
		s.kindsBell.Enqueue(client.ObjectKey{Name: platformv1.Name})
	})
	return s
}

// prometheus has the fields that a Prometheus and a PrometheusAgent share.
type prometheus struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		PodMetadata struct {
			Labels labels.Set `json:"labels"`
		} `json:"podMetadata"`
		Monitors          *metav1.LabelSelector     `json:"serviceMonitorSelector"`
		MonitorNamespaces *metav1.LabelSelector     `json:"serviceMonitorNamespaceSelector"`
		OwnScrapes        *corev1.SecretKeySelector `json:"additionalScrapeConfigs"`
	} `json:"spec"`
}

// isLocal reports whether it takes only the ServiceMonitors of its own namespace, as a team's own Prometheus does.
func (p *prometheus) isLocal() bool {
	return p.Spec.Monitors != nil && p.Spec.MonitorNamespaces == nil && p.Spec.OwnScrapes == nil
}

// podLabels returns those that the Prometheus operator gives its pods.
func (p *prometheus) podLabels(kind schema.GroupVersionKind) labels.Set {
	given := labels.Set{
		"app.kubernetes.io/name": "prometheus-agent", "app.kubernetes.io/instance": p.Name,
		"app.kubernetes.io/managed-by": "prometheus-operator", "operator.prometheus.io/name": p.Name,
	}
	if kind == optionalapi.Prometheus {
		given["app.kubernetes.io/name"], given["prometheus"] = "prometheus", p.Name
	}
	return labels.Merge(p.Spec.PodMetadata.Labels, given)
}

// report sets the condition PrometheusShutOut. It returns when to look again, if it could not find out.
func (s *scrapers) report(ctx context.Context, p *platformv1.Platform, from netpolicy.Peers) time.Duration {
	finder := s.references.Begin(ctx, client.ObjectKeyFromObject(p), func(kind schema.GroupVersionKind) (bool, error) {
		if !optionalapi.IsOptional(kind) {
			return true, nil
		}
		source, err := s.served.Source(ctx, kind)
		return source != "", err
	})
	defer finder.End()
	peers := netpolicy.Scrapers(from, s.home)
	admitted, shutOut := s.sort(finder, peers)
	const condition = platformv1.ConditionPrometheusShutOut
	switch {
	case finder.Err() != nil:
		conditions.FlagUnknown(&p.Status.Status, p.Generation, condition,
			conditions.Ready(common.ReasonNotObserved, "the manager cannot list the cluster's Prometheus servers"))
		log.FromContext(ctx).Error(finder.Err(), "Cannot look for Prometheus servers")
		return time.Minute
	case len(shutOut) > 0:
		remedy := "label its namespace with metrics=enabled, or set spec.monitoring.from"
		if len(from) > 0 {
			remedy = "add it to spec.monitoring.from, unless an address range there holds its pods"
		}
		conditions.Flag(&p.Status.Status, p.Generation, condition, true, conditions.Ready(platformv1.ReasonNotAdmitted,
			"%s cannot read the metrics, which admit only %s; %s", conditions.List(shutOut), netpolicy.Describe(peers), remedy))
	case len(admitted) > 0:
		conditions.Flag(&p.Status.Status, p.Generation, condition, false,
			conditions.Ready(platformv1.ReasonAdmitted, "the metrics admit %s", conditions.List(admitted)))
	default:
		meta.RemoveStatusCondition(&p.Status.Conditions, condition)
	}
	return 0
}

// sort names the servers that the peers admit, and those that they do not.
func (s *scrapers) sort(finder lookup.Finder, peers netpolicy.Peers) (admitted, shutOut []string) {
	namespaces := corev1.SchemeGroupVersion.WithKind("Namespace")
	for _, kind := range []schema.GroupVersionKind{optionalapi.Prometheus, optionalapi.PrometheusAgent} {
		for _, server := range lookup.List[prometheus](finder, lookup.Query{Kind: kind, Largest: 4 * lookup.SmallObject}) {
			namespace := lookup.Get[corev1.Namespace](finder, namespaces, "", server.Namespace)
			switch name := fmt.Sprintf("%s %s/%s", kind.Kind, server.Namespace, server.Name); {
			case namespace == nil, server.isLocal() && server.Namespace != s.home:
			case netpolicy.Admits(peers, namespace.Labels, server.podLabels(kind)):
				admitted = append(admitted, name)
			default:
				shutOut = append(shutOut, name)
			}
		}
	}
	slices.Sort(admitted)
	slices.Sort(shutOut)
	return admitted, shutOut
}
