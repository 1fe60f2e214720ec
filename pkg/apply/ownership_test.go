package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func TestOwnerOf(t *testing.T) {
	for annotation, want := range map[string]string{
		"Shop/team/shop":      "Shop team/shop",
		"Platform//default":   "Platform /default",
		"Shop/elsewhere/shop": " /",
		"Shop/shop":           " /",
		"":                    " /",
	} {
		kind, name := OwnerOf(annotated(configMap("a"), common.OwnerAnnotation, annotation))
		assert.Equal(t, want, kind+" "+name.String(), annotation)
	}
}

func TestWhoMayWriteAnExistingObject(t *testing.T) {
	for name, tc := range map[string]struct {
		owner                          string
		adopt, inInventory, references bool
		// refusal is "" if the write is allowed.
		refusal string
	}{
		"ours by annotation":                {owner: shopOwnerID},
		"ours by UID":                       {inInventory: true},
		"nobody's":                          {refusal: "is not Kingpost's; to hand it over, annotate it with kingpost.io/adopt=true"},
		"handed over":                       {adopt: true},
		"another resource's":                {owner: "Shop/team/other", adopt: true, refusal: "already belongs to Shop team/other;"},
		"a component's":                     {owner: "Router//default", refusal: "already belongs to Router default;"},
		"restored from another namespace":   {owner: "Shop/old/shop", refusal: "was made for Shop old/shop; to hand it over"},
		"restored, and handed over":         {owner: "Shop/old/shop", adopt: true},
		"handed over with owner references": {adopt: true, references: true, refusal: "would be deleted with StatefulSet old;"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			live := annotated(owned(claim("data")), common.OwnerAnnotation, tc.owner)
			if tc.adopt {
				annotated(live, common.AdoptAnnotation, "true")
			}
			if tc.inInventory {
				f.list(live)
			}
			if tc.references {
				live.OwnerReferences = []metav1.OwnerReference{{Kind: "StatefulSet", Name: "old"}}
			}
			state := f.engine.checkWriteAccess(f.owner, f.target(live).ref, live)
			if tc.refusal == "" {
				assert.Zero(t, state)
				return
			}
			assert.Equal(t, conditions.LevelStalled, state.Level)
			assert.Equal(t, common.ReasonNotOurs, state.Reason)
			assert.Contains(t, state.Message, tc.refusal)
		})
	}
}

func TestANewStatefulSetDoesNotMountAnothersClaim(t *testing.T) {
	f := newFixture(t, owned(claim("data-db-0")), claim("data-db-1"))
	set := &appsv1.StatefulSet{ObjectMeta: named("db")}
	set.Spec.Replicas = new(int32(2))
	set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*claim("data")}
	result := f.sync(set)
	assert.Contains(t, result.State.Message, "StatefulSet db: PersistentVolumeClaim data-db-1: exists and is not Kingpost's")
	assert.Equal(t, []string{"store inventory"}, f.writes)
}

func TestAnOrphanedObjectIsNotGivenBackToADeletedOwner(t *testing.T) {
	f := newFixture(t, owned(configMap("config")))
	require.NoError(t, f.engine.client.Delete(t.Context(), f.owner))
	f.writes = nil
	assert.Equal(t, common.ReasonApplying, f.sync(configMap("config")).State.Reason)
	assert.Equal(t, []string{"store inventory"}, f.writes)
}

func TestAnOwnerWithoutItsServiceReleasesItsNetworkPolicy(t *testing.T) {
	policy := func() *networkingv1.NetworkPolicy { return &networkingv1.NetworkPolicy{ObjectMeta: named("web")} }
	for _, hasWorkload := range []bool{false, true} {
		existing := []client.Object{owned(policy()), annotated(service("web"), common.OwnerAnnotation, "Shop/team/other")}
		if hasWorkload {
			existing = append(existing, owned(deployment("web")))
		}
		f := newFixture(t, existing...)
		f.sync(service("web"), policy(), deployment("web"))
		if hasWorkload {
			assert.NotContains(t, f.writes, "delete web", "running pods keep their policy")
		} else {
			assert.Contains(t, f.writes, "delete web")
		}
	}
}

func TestDisownRemovesOnlyOurOwnerReference(t *testing.T) {
	live, other := owned(claim("data")), metav1.OwnerReference{Kind: "Backup", Name: "nightly", UID: "backup"}
	live.OwnerReferences = []metav1.OwnerReference{{Kind: "Shop", Name: "shop", UID: "shop-uid", Controller: new(true)}, other}
	f := newFixture(t, live)
	disown := func(paused string) []metav1.OwnerReference {
		annotated(f.owner, common.PausedAnnotation, paused)
		require.NoError(t, f.engine.Disown(t.Context(), f.owner, claim("data")))
		after, err := Get(t.Context(), f.engine, f.owner, claim("data"))
		require.NoError(t, err)
		return after.OwnerReferences
	}
	assert.Len(t, disown("true"), 2)
	assert.Equal(t, []metav1.OwnerReference{other}, disown("false"))
}
