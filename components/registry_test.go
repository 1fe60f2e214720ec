package components

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/render"
)

// The generic loop and the install rely on these properties of every component.
func TestEveryComponentKeepsTheContract(t *testing.T) {
	var summaries platformv1.ComponentSummaries
	for _, c := range All() {
		t.Run(c.Name, func(t *testing.T) {
			assert.Nil(t, c.Desired(&platformv1.PlatformSpec{}))
			require.Empty(t, c.Summary(&summaries).Message, "another component uses the same field of the status")
			c.Summary(&summaries).Message = c.Name

			objects, err := render.Build(c.Manifests, c.Name, render.Overlay{Namespace: "home"})
			require.NoError(t, err)
			assert.Equal(t, "CustomResourceDefinition", objects[0].GetKind())
			var served, backedUp []string
			for _, obj := range objects {
				assert.NotContains(t, obj.GetAPIVersion(), "rbac", "roles ship with the install")
				if obj.GetKind() == "CustomResourceDefinition" {
					categories, _, _ := unstructured.NestedStringSlice(obj.Object, "spec", "names", "categories")
					assert.Contains(t, categories, "kingpost", `"kubectl get kingpost" has to list %s`, obj.GetName())
					kind, _, _ := unstructured.NestedString(obj.Object, "spec", "names", "kind")
					served = append(served, kind)
				}
			}
			for _, kind := range c.Backup.Kinds {
				backedUp = append(backedUp, kind.Kind.Kind)
			}
			assert.ElementsMatch(t, served, backedUp, "a backup holds only the kinds in the descriptor's Backup")

			var d appsv1.Deployment
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(objects[len(objects)-1].Object, &d, true))
			assert.Equal(t, "home", d.Namespace)
			assert.Equal(t, "kingpost-"+c.Name, d.Name)
			assert.Equal(t, "kingpost-"+c.Name, d.Spec.Template.Spec.ServiceAccountName)
			assert.Equal(t, []string{"controller", c.Name, "--leader-elect"}, d.Spec.Template.Spec.Containers[0].Args)
			for _, obj := range objects {
				for _, path := range [][]string{{"spec", "selector", "matchLabels"}, {"spec", "podSelector", "matchLabels"}} {
					if selector, found, _ := unstructured.NestedStringMap(obj.Object, path...); found {
						assert.Equal(t, d.Spec.Selector.MatchLabels, selector, "%s selects another controller's pods", obj.GetKind())
					}
				}
			}
			// A selector cannot change on an installed Deployment.
			assert.Equal(t, map[string]string{"app.kubernetes.io/name": "kingpost", "app.kubernetes.io/component": c.Name}, d.Spec.Selector.MatchLabels)
		})
	}
}
