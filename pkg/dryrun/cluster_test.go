package dryrun

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

// sample returns a ConfigMap that has the same value in a label, in an annotation and in its data.
func sample(namespace, name, value string) *corev1.ConfigMap {
	values := func() map[string]string { return map[string]string{"a": value} }
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: values(), Annotations: values()},
		Data:       values(),
	}
}

func previewOver(t *testing.T, stored ...client.Object) *Cluster {
	c := New(Online(fake.NewClientBuilder().WithObjects(stored...).Build()))
	require.NoError(t, c.IndexField(t.Context(), &corev1.ConfigMap{}, "data", func(obj client.Object) []string {
		typed, _ := obj.(*corev1.ConfigMap)
		return []string{typed.Data["a"]}
	}))
	return c
}

// searches are the ways to list the samples that have a given value.
var searches = map[string]func(ctx context.Context, c *Cluster, into client.ObjectList, namespace, value string) error{
	"label": func(ctx context.Context, c *Cluster, into client.ObjectList, namespace, value string) error {
		return c.List(ctx, into, client.InNamespace(namespace), client.MatchingLabels{"a": value})
	},
	"field": func(ctx context.Context, c *Cluster, into client.ObjectList, namespace, value string) error {
		return c.List(ctx, into, client.InNamespace(namespace), client.MatchingFields{"data": value})
	},
	"annotation": func(ctx context.Context, c *Cluster, into client.ObjectList, namespace, value string) error {
		return c.ListAnnotated(ctx, into, "a", value, client.InNamespace(namespace), client.HasLabels{"a"})
	},
}

func TestListsFollowRandomWrites(t *testing.T) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	c := previewOver(t, sample("x", "a", "1"), sample("x", "b", "2"), sample("y", "a", "1"), sample("y", "c", "1"))
	values := map[string]string{"x/a": "1", "x/b": "2", "y/a": "1", "y/c": "1"}
	for range 200 {
		namespace, value := pick("x", "y", ""), pick("1", "2")
		var want []string
		for name, has := range values {
			if has == value && (namespace == "" || name[:1] == namespace) {
				want = append(want, name)
			}
		}
		slices.Sort(want)
		for by, search := range searches {
			var list corev1.ConfigMapList
			require.NoError(t, search(ctx, c, &list, namespace, value))
			var got []string
			for _, item := range list.Items {
				got = append(got, item.Namespace+"/"+item.Name)
			}
			require.Equal(t, want, got, by)
		}

		obj := sample(pick("x", "y"), pick("a", "b", "c", "d"), pick("1", "2"))
		switch name := obj.Namespace + "/" + obj.Name; {
		case values[name] == "":
			values[name] = obj.Data["a"]
			require.NoError(t, c.Create(ctx, obj))
		case random.IntN(2) == 0:
			values[name] = obj.Data["a"]
			require.NoError(t, c.Update(ctx, obj))
		default:
			delete(values, name)
			require.NoError(t, c.Delete(ctx, obj))
		}
	}
}

func TestAListCostsTheSameAmongMoreStoredAndPlannedObjects(t *testing.T) {
	allocations := func(size int, by string) float64 {
		var stored []client.Object
		for i := range size {
			stored = append(stored, sample("x", fmt.Sprint("stored-", i), fmt.Sprint(i)))
		}
		c := previewOver(t, stored...)
		for i := range size {
			require.NoError(t, c.Create(t.Context(), sample("x", fmt.Sprint("planned-", i), fmt.Sprint(i))))
		}
		return testing.AllocsPerRun(20, func() {
			var list corev1.ConfigMapList
			require.NoError(t, searches[by](t.Context(), c, &list, "x", "1"))
			require.Len(t, list.Items, 2)
		})
	}
	for by := range searches {
		assert.InEpsilon(t, allocations(5, by), allocations(200, by), 0.1, by)
	}
}
