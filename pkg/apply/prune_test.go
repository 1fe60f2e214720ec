package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

func refTo(kind, name string) objectRef {
	return objectRef{kind: schema.GroupVersionKind{Version: "v1", Kind: kind}, name: client.ObjectKey{Namespace: "team", Name: name}}
}

func TestPruningDeletesInReverseOrder(t *testing.T) {
	old := []client.Object{owned(configMap("first")), owned(service("second")), owned(service("left"))}
	f := newFixture(t, old...)
	f.list(old...)
	assert.Equal(t, 2, f.sync(LeaveAsIs(service("left"))).Prunes)
	assert.Equal(t, []string{"delete second", "delete first"}, f.writes)
	assert.Equal(t, []string{"left"}, f.inventory())
}

func TestPruningForgetsWhatItMustNotDelete(t *testing.T) {
	elsewhere := owned(configMap("elsewhere"))
	elsewhere.Namespace = "other"
	replaced := configMap("replaced")
	replaced.UID = "anothers"
	f := newFixture(t, owned(claim("data")), owned(crd("shops")), elsewhere, replaced)
	f.list(owned(claim("data")), owned(crd("shops")), elsewhere, owned(configMap("replaced")), owned(configMap("gone")))
	assert.Zero(t, f.sync().Prunes)
	assert.Empty(t, f.writes)
	assert.Empty(t, f.inventory())
}

func TestAnInventoryCannotNameAPathOutOfItsNamespace(t *testing.T) {
	owner := &shop{ObjectMeta: named("shop")}
	assert.True(t, refTo("Secret", "name").isInScopeOf(owner))
	assert.False(t, refTo("Secret", "../../other/secrets/name").isInScopeOf(owner))
}

func TestOldConfigurationStaysUntilTheRolloutEnds(t *testing.T) {
	old := []client.Object{owned(configMap("old-config")), owned(service("old-service"))}
	f := newFixture(t, old...)
	f.list(old...)
	f.sync(deployment("web"))
	assert.Equal(t, []string{"store inventory", "create web", "delete old-service"}, f.writes)
	assert.Equal(t, []string{"old-config", "web"}, f.inventory())
}

func TestAPausedObjectIsPrunedOnlyWithAllTheOthers(t *testing.T) {
	paused := annotated(owned(service("paused")), common.PausedAnnotation, "true")
	f := newFixture(t, paused)
	f.list(paused)
	assert.Equal(t, common.ReasonPaused, f.sync(configMap("config")).State.Reason)
	assert.NotContains(t, f.writes, "delete paused")
	f.sync()
	assert.Contains(t, f.writes, "delete paused")
}

func TestAFailedDeleteKeepsTheInventoryEntry(t *testing.T) {
	f := newFixture(t, owned(service("old")))
	f.list(owned(service("old")))
	f.failures["delete old"] = apierrors.NewBadRequest("denied")
	result, err := f.engine.Sync(t.Context(), f.owner, nil)
	require.EqualError(t, err, "prune Service old: denied")
	assert.Equal(t, common.ReasonRefused, result.State.Reason)
	assert.Equal(t, []string{"old"}, f.inventory())
}

func TestObjectsThatWeAppliedArePrunedWithoutAnInventory(t *testing.T) {
	entry := appliedByUs(path("data", "key"))
	entry.APIVersion = "v1"
	restored, anothers := owned(configMap("restored")), annotated(owned(configMap("anothers")), common.OwnerAnnotation, "Shop/team/other")
	restored.ManagedFields, anothers.ManagedFields = entries(entry), entries(entry)
	f := newFixture(t, restored, anothers, owned(configMap("copy")))
	f.sync()
	assert.Equal(t, []string{"delete restored"}, f.writes)
}

func TestSeriesOf(t *testing.T) {
	for ref, want := range map[objectRef]string{
		refTo("ConfigMap", "web-config-0123abcd"): "web-config",
		refTo("Secret", "web-0123abcd45"):         "web",
		refTo("Secret", "web-admin"):              "",
		refTo("Service", "web-0123abcd"):          "",
		refTo("ServiceAccount", "web"):            "ServiceAccount",
	} {
		assert.Equal(t, want, seriesOf(ref), ref)
	}
}

func TestWhatAnUnfinishedRolloutNoLongerNeeds(t *testing.T) {
	oldest, abandoned, mounted := refTo("Secret", "web-aaaaaaaa"), refTo("Secret", "web-bbbbbbbb"), refTo("Secret", "web-cccccccc")
	old := []objectRef{oldest, abandoned, mounted, refTo("ServiceAccount", "web")}
	needs := podNeeds{objects: sets.New[string]()}
	needs.add(corev1.PodSpec{ServiceAccountName: "web", Volumes: []corev1.Volume{
		{VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: mounted.name.Name}}},
	}})
	assert.Equal(t, []objectRef{oldest, abandoned}, needs.unused(old))
	needs.oldTemplateInUse = true
	assert.Equal(t, []objectRef{abandoned}, needs.unused(old))
}
