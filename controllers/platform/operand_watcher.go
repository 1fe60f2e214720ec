package platform

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// operandWatcher watches the users' resources (operands) of every component. It finds their kinds in the CRDs that the
// components have installed, which stay when a component is Removed. It has no lock, because only the Platform's
// controller calls it.
type operandWatcher struct {
	// watchCtx ends the watches, which outlive a reconcile.
	watchCtx context.Context
	client   dynamic.Interface
	onChange func()

	// crds is nil until the first read.
	crds     *watch.List[operandCRD]
	operands map[operandCRD]*watch.List[*operand]
}

// operandCRD is a CRD that a component installed. It is the zero value for a CRD that is not served.
type operandCRD struct {
	// ownerKind is the kind of the component's internal resource.
	ownerKind string
	uid       types.UID
	kind      string
	resource  schema.GroupVersionResource
}

// newOperandWatcher returns a watcher that calls onChange whenever a read's result may have changed.
func newOperandWatcher(watchCtx context.Context, client dynamic.Interface, onChange func()) *operandWatcher {
	return &operandWatcher{
		watchCtx: watchCtx,
		client:   client,
		onChange: onChange,
		operands: map[operandCRD]*watch.List[*operand]{},
	}
}

func toOperandCRD(obj *unstructured.Unstructured) operandCRD {
	crd := optionalapi.DecodeServedCRD(obj)
	if crd == nil {
		return operandCRD{}
	}
	ownerKind, _ := apply.OwnerOf(crd)
	version, _ := apihelpers.GetCRDStorageVersion(crd) // The API server accepts no CRD without a storage version.
	return operandCRD{
		ownerKind: ownerKind,
		uid:       crd.UID,
		kind:      crd.Spec.Names.Kind,
		resource:  schema.GroupVersionResource{Group: crd.Spec.Group, Version: version, Resource: crd.Spec.Names.Plural},
	}
}

// componentOperands is what one component's kinds have in the cluster.
type componentOperands struct {
	// counts holds the number of resources of each kind that has any.
	counts map[string]int32
	// notable holds the resources for which summariseOperand has a summary.
	notable []*operand
}

// has reports whether the resource of a shared service exists.
func (o componentOperands) has(service *platformv1.SharedService) bool {
	name := operandName(service.Kind, service.Namespace, service.Name)
	return slices.ContainsFunc(o.notable, func(o *operand) bool { return o.name == name })
}

// read returns the operands of one component. ownerKind is the kind of that component's internal resource.
func (w *operandWatcher) read(ctx context.Context, c component.Component, ownerKind string) (componentOperands, error) {
	if w.crds == nil {
		ours := watch.Selector{Labels: common.ManagedByLabel + "=" + managedBy}
		w.crds = watch.Start(w.watchCtx, w.client.Resource(optionalapi.CRDResource), ours, toOperandCRD, w.onChange)
	}
	crds, err := w.crds.Items(ctx)
	if err != nil {
		return componentOperands{}, err
	}
	w.stopWhere(func(crd operandCRD) bool { return !slices.Contains(crds, crd) })

	found := componentOperands{counts: map[string]int32{}}
	for _, crd := range crds {
		if crd.ownerKind != ownerKind {
			continue
		}
		if w.operands[crd] == nil {
			summarise := func(obj *unstructured.Unstructured) *operand { return summariseOperand(c, obj) }
			w.operands[crd] = watch.Start(w.watchCtx, w.client.Resource(crd.resource), watch.Selector{}, summarise, w.onChange)
		}
		operands, err := w.operands[crd].Items(ctx)
		if err != nil {
			return componentOperands{}, err
		}
		if len(operands) > 0 {
			found.counts[crd.kind] = int32(len(operands))
		}
		found.notable = append(found.notable, slices.DeleteFunc(operands, func(o *operand) bool { return o == nil })...)
	}
	return found, nil
}

// stopAll ends the watches on every component's operands.
func (w *operandWatcher) stopAll() {
	w.stopWhere(func(operandCRD) bool { return true })
}

func (w *operandWatcher) stopWhere(matches func(operandCRD) bool) {
	for crd, list := range w.operands {
		if matches(crd) {
			list.Stop()
			delete(w.operands, crd)
		}
	}
}
