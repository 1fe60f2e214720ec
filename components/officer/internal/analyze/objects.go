package analyze

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
	"kingpost.io/kingpost/pkg/manifest"
)

var routingKinds = []string{attribution.Ingress, attribution.IngressRoute, attribution.HTTPRoute}

// resource is a UrlPerformance with its compiled rules.
type resource struct {
	officerv1.UrlPerformance
	rules *paths.Rules
}

// loadObjects reads the files given with -f, and tells the meter what to measure. A routing object that no
// UrlPerformance names is measured with the default rules.
func (a *analyzer) loadObjects(m *meter.Meter) error {
	loader := objectLoader{meter: m}
	reader := manifest.Reader{In: a.in}
	for _, name := range a.objects {
		if err := reader.Each(name, loader.add); err != nil {
			return fmt.Errorf("-f: %w", err)
		}
	}
	objects := m.Objects()
	if len(objects)+len(loader.resources) == 0 {
		return errors.New("-f: found no Ingress, IngressRoute, HTTPRoute or UrlPerformance")
	}

	named := a.measureTargets(m, loader.resources)
	for _, ref := range objects {
		if !named[ref] {
			m.Measure(ref, &paths.Rules{}, a.top)
		}
	}
	return nil
}

// measureTargets measures each target with the rules of the oldest enabled UrlPerformance that names it. It returns all
// targets that are named, including those of disabled resources.
func (a *analyzer) measureTargets(m *meter.Meter, resources []resource) map[attribution.Ref]bool {
	slices.SortStableFunc(resources, func(x, y resource) int {
		return x.CreationTimestamp.Compare(y.CreationTimestamp.Time)
	})
	named := map[attribution.Ref]bool{}
	measuredBy := map[attribution.Ref]string{}
	for _, u := range resources {
		target := attribution.TargetOf(u.Spec.TargetRef, u.Namespace)
		named[target] = true
		if !ptr.Deref(u.Spec.Enabled, true) {
			continue
		}
		name := u.Namespace + "/" + u.Name
		if older := measuredBy[target]; older != "" {
			a.warn("UrlPerformance %s is left out: the older %s measures %s", name, older, target)
			continue
		}
		measuredBy[target] = name
		if !m.Status(target).Exists {
			a.warn("UrlPerformance %s: -f has no %s, so only lines that name it count", name, target)
		}
		m.Measure(target, u.rules, int(ptr.Deref(u.Spec.CollectNTop, int32(a.top))))
	}
	return named
}

// objectLoader passes routing objects to the meter, and collects the UrlPerformances.
type objectLoader struct {
	meter     *meter.Meter
	resources []resource
}

// add loads one document. It skips the kinds that the command does not use.
func (l *objectLoader) add(document manifest.Document) error {
	obj := document.Unstructured
	// No API server has validated these names, so they may contain control characters.
	obj.SetNamespace(printable.Text(cmp.Or(obj.GetNamespace(), "default")))
	obj.SetName(printable.Text(obj.GetName()))
	switch kind := obj.GetKind(); {
	case kind != "UrlPerformance" && !slices.Contains(routingKinds, kind):
		return nil
	case obj.GetName() == "":
		return fmt.Errorf("%s: metadata.name is missing", kind)
	case kind == "UrlPerformance":
		u, err := parseResource(obj)
		if err != nil {
			return fmt.Errorf("UrlPerformance %s/%s: %w", obj.GetNamespace(), obj.GetName(), err)
		}
		l.resources = append(l.resources, u)
		return nil
	}
	o, err := attribution.Describe(obj)
	l.meter.SetObject(o.Ref, o)
	return err
}

// parseResource converts a UrlPerformance, makes the checks that the API server would make, and compiles the rules.
func parseResource(obj *unstructured.Unstructured) (u resource, err error) {
	delete(obj.Object, "status")
	err = runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, &u.UrlPerformance, true)
	if err != nil {
		// The converter does not say which field has a value of the wrong type, but encoding/json does.
		text, _ := obj.MarshalJSON()
		return u, cmp.Or(json.Unmarshal(text, &u.UrlPerformance), err)
	}
	ref := &u.Spec.TargetRef
	ref.Namespace = printable.Text(ref.Namespace)
	ref.Name = printable.Text(ref.Name)
	switch target := attribution.TargetOf(*ref, u.Namespace); {
	case target.Name == "":
		return u, errors.New("spec.targetRef.name is missing")
	case !slices.Contains(routingKinds, target.Kind):
		return u, fmt.Errorf("spec.targetRef.kind: %q is not one of %s", target.Kind, routingKinds)
	}
	u.rules, err = paths.Compile(u.Spec)
	return u, err
}
