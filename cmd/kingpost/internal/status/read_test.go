package status

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

func TestReadyResourcesOfOneKindDoNotHideAStalledOneOfAnother(t *testing.T) {
	// Two other internal kinds stand for the users' kinds.
	internal, stalled := &componentsv1.Streamline{}, &componentsv1.TraefikOfficer{}
	internal.Name, stalled.Name = platformv1.Name, "broken"
	conditions.Set(stalled.CommonStatus(), 0, conditions.Stalled("X", "the cause"))
	objects := []client.Object{internal, stalled}
	for _, kind := range []string{"Router", "TraefikOfficer"} {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		crd.Name, crd.Spec.Group, crd.Spec.Names.ListKind = kind, componentsv1.GroupVersion.Group, kind+"List"
		crd.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{{Name: componentsv1.GroupVersion.Version}}
		internal.Status.Inventory = append(internal.Status.Inventory, common.InventoryEntry{Kind: "CustomResourceDefinition", Name: kind})
		objects = append(objects, crd)
	}
	for i := range maxShownResources {
		ready := &componentsv1.Router{}
		ready.Name = fmt.Sprint("team-", i)
		conditions.Set(ready.CommonStatus(), 0, conditions.State{})
		objects = append(objects, ready)
	}
	scheme, err := cluster.NewScheme()
	require.NoError(t, err)
	c := fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...).Build()
	streamline := component.Component{New: func() component.Resource { return &componentsv1.Streamline{} }}

	shown := text(t, componentNode(t.Context(), c, streamline, platformv1.ComponentSummary{}))
	assert.Regexp(t, `broken +Stalled +the cause`, shown)
	assert.Contains(t, shown, "and 1 more")
}

func TestAMisspeltKindIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var progress strings.Builder
		read := func() (Node, error) {
			return Reader{Cluster: &operand.Cluster{}}.Resources(t.Context(), operand.Query{Kind: "ruoter", Name: "chat"})
		}
		_, err := Wait(t.Context(), read, time.Minute, &progress)
		require.ErrorContains(t, err, `the kind "ruoter" is none of`)
		assert.Empty(t, progress.String())
	})
}
