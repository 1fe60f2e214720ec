package watch

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ResourceOf returns the resource of a kind. The kind's plural must be a regular one.
func ResourceOf(kind schema.GroupVersionKind) schema.GroupVersionResource {
	plural, singular := meta.UnsafeGuessKindToResource(kind)
	if strings.HasSuffix(singular.Resource, "ay") { // The library makes "gatewaies" of Gateway.
		plural.Resource = singular.Resource + "s"
	}
	return plural
}
