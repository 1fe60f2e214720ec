package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
)

func TestParseIgnoreFields(t *testing.T) {
	parse := func(annotation string) ([]IgnoredField, error) {
		return parseIgnoreFields(annotated(&shop{}, common.IgnoreFieldsAnnotation, annotation), sets.New("Service", "Deployment"))
	}
	fields, err := parse(" Service : /spec/type,,\n Deployment:/metadata/labels/a~1b ")
	require.NoError(t, err)
	assert.Equal(t, []IgnoredField{{Kind: "Service", Pointer: "/spec/type"}, {Kind: "Deployment", Pointer: "/metadata/labels/a~1b"}}, fields)

	for annotation, want := range map[string]string{
		"/spec/type":                 "is not Kind:/json/pointer",
		"Service:spec.type":          "is not Kind:/json/pointer",
		"Pod:/spec":                  "the kind is not one of Deployment, Service",
		"Service:/status":            "has to lead into spec or data",
		"Service:/metadata/labels":   "has to lead into spec or data",
		"Service:/metadata/labels/*": "has to lead into spec or data",
		"Service:/metadata/annotations/kingpost.io~1owner":       "Kingpost finds its objects by that",
		"Service:/metadata/labels/app.kubernetes.io~1managed-by": "Kingpost finds its objects by that",
	} {
		_, err := parse(annotation)
		assert.ErrorContains(t, err, want, annotation)
	}
}

func TestPointerMatching(t *testing.T) {
	const containers = "/spec/template/spec/containers/"
	web := newFixture(t).target(deployment("web"))
	for _, tc := range []struct {
		pointer string
		path    fieldpath.Path
		want    bool
	}{
		{"/spec/replicas", replicasPath, true},
		{"/spec/replicas", pausedPath, false},
		{"/spec", imagePath, true},
		{containers + "app/image", imagePath, true},
		{containers + "0/image", imagePath, true},
		{containers + "1/image", imagePath, false},
		{containers + "ap/image", imagePath, false},
		{containers + "a*/image", imagePath, true},
		{containers + "injected", inContainer("injected", "image"), true},
		{containers + "0", inContainer("injected", "image"), false},
		{"/spec/template/spec/tolerations/0/key", path("spec", "template", "spec", "tolerations"), true},
		{"/metadata/labels/a~1b", path("metadata", "labels", "a/b"), true},
	} {
		web.ignored = pointersFor("Deployment", []IgnoredField{{Kind: "Deployment", Pointer: tc.pointer}, {Kind: "Service", Pointer: "/spec"}})
		assert.Equal(t, tc.want, web.ignores(tc.path), "%s against %s", tc.pointer, tc.path)
	}
}

func TestAnIgnoredItemKeepsItsKeyInTheApply(t *testing.T) {
	f := newFixture(t)
	annotated(f.owner, common.IgnoreFieldsAnnotation, "Deployment:/spec/template/spec/containers/app")
	other := updatedBy("flux", imagePath, inContainer("app", "name"))
	desired, err := f.fieldOwners(f.target(deployment("web")), deployment("web"), other).objectToWrite()
	require.NoError(t, err)
	assert.False(t, hasPath(desired.Object, imagePath))
	assert.True(t, hasPath(desired.Object, inContainer("app", "name")))
}

func TestAClusterScopedOwnerIgnoresNothing(t *testing.T) {
	f := newFixture(t)
	annotated(f.owner, common.IgnoreFieldsAnnotation, "not even valid").Namespace = ""
	assert.Empty(t, f.target(deployment("web")).ignored)
}
