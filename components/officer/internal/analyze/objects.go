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

// request is a UrlPerformance, with its rules.
type request struct {
	officerv1.UrlPerformance
	rules *paths.Rules
}

// load tells the meter what to measure. A routing object that no UrlPerformance names is measured with the defaults.
func (r *run) load(m *meter.Meter) error {
	var requests []request
	take := func(document manifest.Document) error {
		obj := document.Unstructured
		// No API server has checked these names.
		obj.SetNamespace(printable.Text(cmp.Or(obj.GetNamespace(), "default")))
		obj.SetName(printable.Text(obj.GetName()))
		switch kind := obj.GetKind(); {
		case kind != "UrlPerformance" && !slices.Contains(routingKinds, kind):
			return nil
		case obj.GetName() == "":
			return fmt.Errorf("%s: metadata.name is missing", kind)
		case kind == "UrlPerformance":
			next, err := requestIn(obj)
			if requests = append(requests, next); err != nil {
				return fmt.Errorf("UrlPerformance %s/%s: %w", obj.GetNamespace(), obj.GetName(), err)
			}
			return nil
		}
		o, err := attribution.Describe(obj)
		m.SetObject(o.Ref, o)
		return err
	}
	for _, name := range r.objects {
		if err := (manifest.Reader{In: r.in}).Each(name, take); err != nil {
			return fmt.Errorf("-f: %w", err)
		}
	}
	objects := m.Objects()
	if len(objects)+len(requests) == 0 {
		return errors.New("-f: found no Ingress, IngressRoute, HTTPRoute or UrlPerformance")
	}

	slices.SortStableFunc(requests, func(a, b request) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	named, holders := map[attribution.Ref]bool{}, map[attribution.Ref]string{}
	for _, u := range requests {
		target, name := attribution.TargetOf(u.Spec.TargetRef, u.Namespace), u.Namespace+"/"+u.Name
		switch named[target] = true; {
		case !ptr.Deref(u.Spec.Enabled, true):
		case holders[target] != "":
			r.warn("UrlPerformance %s is left out: the older %s measures %s", name, holders[target], target)
		default:
			if holders[target] = name; !m.Status(target).Exists {
				r.warn("UrlPerformance %s: -f has no %s, so only lines that name it count", name, target)
			}
			m.Measure(target, u.rules, int(ptr.Deref(u.Spec.CollectNTop, int32(r.top))))
		}
	}
	for _, ref := range objects {
		if !named[ref] {
			m.Measure(ref, &paths.Rules{}, r.top)
		}
	}
	return nil
}

// requestIn checks what the API server would.
func requestIn(obj *unstructured.Unstructured) (u request, err error) {
	delete(obj.Object, "status")
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, &u.UrlPerformance, true); err != nil {
		// The converter does not say where a value has the wrong type.
		text, _ := obj.MarshalJSON()
		return u, cmp.Or(json.Unmarshal(text, &u.UrlPerformance), err)
	}
	ref := &u.Spec.TargetRef
	ref.Namespace, ref.Name = printable.Text(ref.Namespace), printable.Text(ref.Name)
	switch target := attribution.TargetOf(*ref, u.Namespace); {
	case target.Name == "":
		return u, errors.New("spec.targetRef.name is missing")
	case !slices.Contains(routingKinds, target.Kind):
		return u, fmt.Errorf("spec.targetRef.kind: %q is not one of %s", target.Kind, routingKinds)
	}
	u.rules, err = paths.Compile(u.Spec)
	return u, err
}
