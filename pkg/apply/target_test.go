package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/apis/common"
)

func decode[T any](t *testing.T, from target) *T {
	typed := new(T)
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(from.desired.Object, typed))
	return typed
}

// Clusters store these hashes. A release that computes other values rewrites every object and restarts every pod.
func TestStoredHashesStayTheSame(t *testing.T) {
	f := newFixture(t)
	web := f.target(deployment("web"))
	assert.Equal(t, "32ea8199e3459a6f", web.hash)
	assert.Equal(t, "76b8f5283b8dd29f", decode[appsv1.Deployment](t, web).Spec.Template.Annotations[common.TemplateAnnotation])
	digest, err := f.fieldOwners(web, owned(deployment("web")), appliedByUs(replicasPath)).digest()
	require.NoError(t, err)
	assert.Equal(t, "f0e5a4d55c7303b8", digest)
}

func TestRenderHashCoversTheContentAndNotTheOwnersOrStatus(t *testing.T) {
	f := newFixture(t)
	hash := f.target(deployment("web")).hash

	same := deployment("web")
	same.OwnerReferences = []metav1.OwnerReference{{Kind: "Other", UID: "other"}}
	same.Status.Replicas = 5
	assert.Equal(t, hash, f.target(same).hash)

	changed := deployment("web")
	changed.Spec.Template.Spec.Containers[0].Image = "app:2"
	assert.NotEqual(t, hash, f.target(changed).hash)
}

func TestOnlyObjectsWithoutUserDataAreDeletedWithTheirOwner(t *testing.T) {
	f := newFixture(t)
	assert.True(t, metav1.IsControlledBy(f.target(configMap("config")).desired, f.owner))
	assert.Empty(t, f.target(crd("shops")).desired.GetOwnerReferences())
	assert.Empty(t, f.target(claim("data")).desired.GetOwnerReferences())

	scratch := claim("scratch")
	scratch.OwnerReferences = []metav1.OwnerReference{{Kind: "Shop", Name: "shop", UID: f.owner.UID}}
	assert.Equal(t, scratch.OwnerReferences, f.target(scratch).desired.GetOwnerReferences())
}

func TestPodsAndClaimsInheritTheOwner(t *testing.T) {
	set := &appsv1.StatefulSet{ObjectMeta: named("db")}
	set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*claim("data")}
	ephemeral := &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{}}
	set.Spec.Template.Spec.Volumes = []corev1.Volume{{VolumeSource: corev1.VolumeSource{Ephemeral: ephemeral}}}

	got := decode[appsv1.StatefulSet](t, newFixture(t).target(set))
	for _, metadata := range []metav1.ObjectMeta{
		got.ObjectMeta, got.Spec.Template.ObjectMeta, got.Spec.VolumeClaimTemplates[0].ObjectMeta,
		got.Spec.Template.Spec.Volumes[0].Ephemeral.VolumeClaimTemplate.ObjectMeta,
	} {
		assert.Equal(t, "tests", metadata.Labels[common.ManagedByLabel])
		assert.Equal(t, shopOwnerID, metadata.Annotations[common.OwnerAnnotation])
	}
	assert.Empty(t, set.Labels, "the caller's object is not changed")
	hash, err := TemplateHash(&set.Spec.Template)
	require.NoError(t, err)
	assert.Equal(t, hash, got.Spec.Template.Annotations[common.TemplateAnnotation])
}

func TestARunningStatefulSetTemplateKeepsItsHash(t *testing.T) {
	set := &appsv1.StatefulSet{ObjectMeta: named("db")}
	set.Spec.Template.Annotations = map[string]string{common.TemplateAnnotation: "running"}
	got := decode[appsv1.StatefulSet](t, newFixture(t).target(set))
	assert.Equal(t, "running", got.Spec.Template.Annotations[common.TemplateAnnotation])
}

func TestAppliedTemplate(t *testing.T) {
	image, hash := inContainer("app", "image"), path("spec", "template", "metadata", "annotations", common.TemplateAnnotation)
	restartedAt := path("spec", "template", "metadata", "annotations", "restartedAt")
	onlyHash := map[string]string{common.TemplateAnnotation: "abc"}
	both := map[string]string{common.TemplateAnnotation: "abc", "restartedAt": "noon"}
	for name, tc := range map[string]struct {
		entries []metav1.ManagedFieldsEntry
		// annotations is nil if there is no template to return.
		annotations map[string]string
	}{
		"another's annotation is dropped": {entries(appliedByUs(image, hash), updatedBy("kubectl", restartedAt)), onlyHash},
		"a changed pod spec":              {entries(appliedByUs(hash), updatedBy("kubectl", image)), nil},
		"a changed hash":                  {entries(appliedByUs(image), updatedBy("kubectl", hash)), nil},
		"an ignored field":                {entries(appliedByUs(image, hash), updatedBy("reloader", reloaderVariable)), both},
		"a restore from backup":           {entries(updatedBy("velero", image, hash, restartedAt)), both},
	} {
		t.Run(name, func(t *testing.T) {
			set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{ManagedFields: tc.entries}}
			set.Spec.Template = deployment("db").Spec.Template
			set.Spec.Template.Annotations = both
			template, err := AppliedTemplate(set, &shop{})
			require.NoError(t, err)
			if tc.annotations == nil {
				assert.Nil(t, template)
				return
			}
			require.NotNil(t, template)
			assert.Equal(t, tc.annotations, template.Annotations)
		})
	}
}
