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
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// operandCounter counts the users' resources (operands) of Removed components. It finds their kinds in the CRDs that
// the components left behind, and watches a kind only while its component is Removed. It has no lock, because only the
// Platform's controller calls it.
type operandCounter struct {
	// watchCtx ends the watches, which outlive a reconcile.
	watchCtx context.Context
	client   dynamic.Interface
	onChange func()

	// crds is nil until the first count.
	crds     *watch.List[operandCRD]
	operands map[operandCRD]*watch.List[struct{}]
}

// operandCRD is a CRD that a component installed. It is the zero value for a CRD that is not served.
type operandCRD struct {
	// ownerKind is the kind of the component's internal resource.
	ownerKind string
	uid       types.UID
	kind      string
	resource  schema.GroupVersionResource
}

// newOperandCounter returns a counter that calls onChange whenever a count may have changed.
func newOperandCounter(watchCtx context.Context, client dynamic.Interface, onChange func()) *operandCounter {
	return &operandCounter{
		watchCtx: watchCtx,
		client:   client,
		onChange: onChange,
		operands: map[operandCRD]*watch.List[struct{}]{},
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

// count returns the number of resources of each kind that one component installed. ownerKind is the kind of that
// component's internal resource. Kinds with no resources are left out.
func (c *operandCounter) count(ctx context.Context, ownerKind string) (map[string]int32, error) {
	if c.crds == nil {
		ours := watch.Selector{Labels: common.ManagedByLabel + "=" + managedBy}
		c.crds = watch.Start(c.watchCtx, c.client.Resource(optionalapi.CRDResource), ours, toOperandCRD, c.onChange)
	}
	crds, err := c.crds.Items(ctx)
	if err != nil {
		return nil, err
	}
	c.stopWhere(func(crd operandCRD) bool { return !slices.Contains(crds, crd) })

	counts := map[string]int32{}
	for _, crd := range crds {
		if crd.ownerKind != ownerKind {
			continue
		}
		if c.operands[crd] == nil {
			resource := c.client.Resource(crd.resource)
			c.operands[crd] = watch.Start(c.watchCtx, resource, watch.Selector{}, watch.NoSummary, c.onChange)
		}
		operands, err := c.operands[crd].Items(ctx)
		if err != nil {
			return nil, err
		}
		if len(operands) > 0 {
			counts[crd.kind] = int32(len(operands))
		}
	}
	return counts, nil
}

// stop ends the watches on one component's operands.
func (c *operandCounter) stop(ownerKind string) {
	c.stopWhere(func(crd operandCRD) bool { return crd.ownerKind == ownerKind })
}

// stopAll ends the watches on every component's operands.
func (c *operandCounter) stopAll() {
	c.stopWhere(func(operandCRD) bool { return true })
}

func (c *operandCounter) stopWhere(matches func(operandCRD) bool) {
	for crd, list := range c.operands {
		if matches(crd) {
			list.Stop()
			delete(c.operands, crd)
		}
	}
}
