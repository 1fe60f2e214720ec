//go:build integration

// Package compat gives today's CRDs and controllers what earlier ones stored. Each file in stored/ is a recording of a
// cluster, and never changes. Its passwords and keys were made for it, and open nothing.
package compat

import (
	"context"
	"flag"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/reconciler"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx    = context.Background()
	record = flag.String("record", "", "write what today's controllers store to stored/`NAME`.yaml, and test nothing")
)

type object = *unstructured.Unstructured

func TestCompat(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Stored forms")
}

var _ = Describe("What was stored", func() {
	if *record != "" {
		It("is recorded", func() { recordTo("stored/" + *record + ".yaml") })
	} else {
		replayAll()
	}
})

// resourceLike returns an empty resource with an object's kind and name, or nil if that is not one of Kingpost's kinds.
func resourceLike(c *Cluster, obj object) reconciler.Object {
	blank, _ := c.Scheme().New(obj.GroupVersionKind())
	resource, ok := blank.(reconciler.Object)
	if !ok {
		return nil
	}
	resource.SetNamespace(obj.GetNamespace())
	resource.SetName(obj.GetName())
	return resource
}

func nameOf(obj object) string { return obj.GetKind() + " " + obj.GetNamespace() + "/" + obj.GetName() }
