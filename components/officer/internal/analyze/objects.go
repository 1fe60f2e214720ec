package analyze

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/selection"
	"kingpost.io/kingpost/pkg/manifest"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	// maxDiscovered limits the targets that only the logs name, and maxDiscoveredName the length of their names.
	maxDiscovered     = 10_000
	maxDiscoveredName = 512
)

// newMeter reads the files given with -f, and returns a Meter that measures their targets. A routing object to which no
// UrlPerformance applies is measured with the default rules.
func (a *analyzer) newMeter(options meter.Options) (*meter.Meter, error) {
	loader := &objectLoader{analyzer: a, index: selection.NewIndex(), namespaces: map[string]labels.Set{}}
	options.Discover = loader.discover
	m := meter.New(options)
	loader.meter = m
	reader := manifest.Reader{In: a.in}
	for _, name := range a.objects {
		if err := reader.Each(name, loader.add); err != nil {
			return nil, fmt.Errorf("-f: %w", err)
		}
	}
	objects := m.Objects()
	if len(a.objects) > 0 && len(objects)+len(loader.resources) == 0 {
		return nil, errors.New("-f: found no Ingress, IngressRoute, HTTPRoute, GRPCRoute or UrlPerformance")
	}
	loader.indexNamespaces(objects)
	for _, ref := range objects {
		loader.measure(ref)
	}
	for _, u := range loader.resources {
		loader.measureNamed(u)
	}
	return m, nil
}

// objectLoader passes routing objects to the meter, and collects the UrlPerformances.
type objectLoader struct {
	*analyzer
	meter     *meter.Meter
	index     *selection.Index
	resources []*selection.Measurement
	// namespaces holds the labels of the Namespaces in the files.
	namespaces map[string]labels.Set

	// discovered counts the calls of discover that found a target.
	discovered int
}

// indexNamespaces gives the index each namespace that has a routing object. A namespace that is not in the files has
// only the label that holds its name, so this warns of each selector that asks about another label.
func (l *objectLoader) indexNamespaces(objects []attribution.Ref) {
	withRoutes := sets.New[string]()
	for _, ref := range objects {
		withRoutes.Insert(ref.Namespace)
	}
	for name := range withRoutes {
		l.index.SetNamespace(name, labels.Merge(l.namespaces[name], labels.Set{corev1.LabelMetadataName: name}), true)
	}
	missing := sets.List(withRoutes.Difference(sets.KeySet(l.namespaces)))
	needsLabels := func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName }
	for _, u := range l.index.AcrossNamespaces() {
		requirements, _ := u.Namespaces.Requirements()
		if len(missing) > 0 && slices.ContainsFunc(requirements, needsLabels) {
			l.warn("UrlPerformance %s selects namespaces by their labels, and -f has no Namespace %s", u.Resource, missing[0])
		}
	}
}

// measure measures a target with the rules that apply to it, unless it is switched off.
func (l *objectLoader) measure(target attribution.Ref) {
	switch chosen := l.index.Choose(target, l.meter.Object(target)); {
	case chosen == nil:
		l.meter.Measure(target, &paths.Rules{}, l.top)
	case chosen.IsEnabled():
		l.meter.Measure(target, chosen.Rules, chosen.Top(l.top))
	}
}

// measureNamed measures the target that a resource names even if it has no object, and warns if the resource will have
// little or no effect.
func (l *objectLoader) measureNamed(u *selection.Measurement) {
	if !u.IsEnabled() || l.index.ByResource[u.Resource] != u {
		return
	}
	if u.Selector != nil {
		hasMatch := func(namespace string) bool { return slices.ContainsFunc(l.meter.ObjectsIn(namespace), u.Selects) }
		if !slices.ContainsFunc(l.index.NamespacesOf(u), hasMatch) {
			l.warn("UrlPerformance %s: its targetSelector matches no route in -f", u.Resource)
		}
		return
	}
	if chosen := l.index.Choose(u.Target, nil); chosen != u {
		l.warn("UrlPerformance %s is left out: the older %s measures %s", u.Resource, chosen.Resource, u.Target)
	} else if l.meter.Object(u.Target) == nil {
		if u.Target.Kind != attribution.Router {
			l.warn("UrlPerformance %s: -f has no %s, so only lines that name it count", u.Resource, u.Target)
		}
		l.measure(u.Target)
	}
}

// discover says whether to measure a target that only the logs name. A router from outside Kubernetes has no object, so
// it is always a target. The others are targets only if there are no objects to say whose they are.
func (l *objectLoader) discover(target attribution.Ref) (top int) {
	isWanted := len(l.objects) == 0 || target.Kind == attribution.Router && attribution.IsOutsideKubernetes(target.Name)
	text := target.String()
	if !isWanted || len(text) > maxDiscoveredName || text != printable.Text(text) || l.index.Choose(target, nil) != nil {
		return 0
	}
	if l.discovered++; l.discovered == maxDiscovered+1 {
		l.warn("the logs name over %d routers; the requests of the others count as unattributed", maxDiscovered)
	}
	if l.discovered > maxDiscovered {
		return 0
	}
	return l.top
}

// add loads one document. It skips the kinds that the command does not use.
func (l *objectLoader) add(document manifest.Document) error {
	obj := document.Unstructured
	// No API server has validated these names, so they may contain control characters.
	obj.SetNamespace(printable.Text(cmp.Or(obj.GetNamespace(), "default")))
	obj.SetName(printable.Text(obj.GetName()))
	// GetLabels would drop all labels if one were a number, and no selector would then match the object.
	objectLabels, _, labelsErr := unstructured.NestedNullCoercingStringMap(obj.Object, "metadata", "labels")
	switch kind := obj.GetKind(); {
	case kind != "UrlPerformance" && kind != "Namespace" && !slices.Contains(attribution.ObjectKinds, kind):
		return nil
	case obj.GetName() == "":
		return fmt.Errorf("%s: metadata.name is missing", kind)
	case labelsErr != nil:
		return fmt.Errorf("%s %s: %w", kind, obj.GetName(), labelsErr)
	case kind == "Namespace":
		l.namespaces[obj.GetName()] = objectLabels
		return nil
	case kind == "UrlPerformance":
		u, err := parseResource(obj)
		if err != nil {
			return fmt.Errorf("UrlPerformance %s/%s: %w", obj.GetNamespace(), obj.GetName(), err)
		}
		l.resources = append(l.resources, u)
		l.index.Set(u.Resource, u) // As with kubectl apply, the last resource with a name replaces the others.
		return nil
	}
	o, err := attribution.Describe(obj)
	l.meter.SetObject(o.Ref, o)
	return err
}

// parseResource converts a UrlPerformance, makes the checks that the API server would make, and compiles the rules.
func parseResource(obj *unstructured.Unstructured) (*selection.Measurement, error) {
	// The spec applies, even if the resource is paused in its cluster.
	delete(obj.Object, "status")
	obj.SetAnnotations(nil)
	var u officerv1.UrlPerformance
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, &u, true); err != nil {
		// The converter does not say which field has a value of the wrong type, but encoding/json does.
		text, _ := obj.MarshalJSON()
		return nil, cmp.Or(json.Unmarshal(text, &u), err)
	}
	ref := &u.Spec.TargetRef
	ref.Namespace = printable.Text(ref.Namespace)
	ref.Name = printable.Text(ref.Name)
	m := selection.New(&u, selection.Options{CrossNamespace: true, SelectsNamespaces: true})
	return m, m.SpecErr
}
