package apply

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func crd(name string) *apiextensionsv1.CustomResourceDefinition {
	return &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func TestNamesAreStoredBeforeObjectsAreCreatedInOrder(t *testing.T) {
	f := newFixture(t)
	result := f.sync(configMap("config"), LeaveAsIs(service("theirs")), deployment("web"))
	assert.Equal(t, []string{"store inventory", "create config", "create web"}, f.writes)
	assert.Equal(t, []string{"config", "web"}, f.inventory())
	assert.Equal(t, 2, result.Applies)
	assert.Len(t, Find[*appsv1.Deployment](result), 1)
	assert.True(t, result.MatchesRender("ConfigMap"))
	assert.Equal(t, conditions.Reconciling(common.ReasonRollingOut, "Deployment web: 0 of 2 pods have the current spec"), result.State)
}

func TestNothingIsCreatedIfTheInventoryCannotBeStored(t *testing.T) {
	f := newFixture(t)
	f.failures["store inventory"] = errors.New("timeout")
	_, err := f.engine.Sync(t.Context(), f.owner, []client.Object{configMap("config")})
	require.ErrorContains(t, err, "store the inventory: timeout")
	assert.Equal(t, []string{"store inventory"}, f.writes)
}

func TestAnObjectThatMatchesItsDigestIsNotWritten(t *testing.T) {
	live := owned(configMap("config"))
	f := newFixture(t, live)
	f.list(live)
	digest, err := f.fieldOwners(f.target(configMap("config")), live).digest()
	require.NoError(t, err)
	f.owner.Status.Inventory[0].Digest = digest
	assert.Zero(t, f.sync(configMap("config")).Applies)
	assert.Empty(t, f.writes)

	changed := configMap("config")
	changed.Data = map[string]string{"key": "value"}
	assert.Zero(t, f.sync(changed).Repairs, "a new render is no repair")
	assert.Equal(t, []string{"apply config"}, f.writes)
	assert.NotEqual(t, digest, f.owner.Status.Inventory[0].Digest)
}

func TestRecreatingADeletedObjectIsARepair(t *testing.T) {
	f := newFixture(t)
	f.list(owned(configMap("config")))
	assert.Equal(t, 1, f.sync(configMap("config")).Repairs)
	assert.Equal(t, []string{"create config"}, f.writes)
}

func TestAFailedCreateHoldsBackLaterObjectsAndPruning(t *testing.T) {
	f := newFixture(t, owned(service("old")))
	f.list(owned(service("old")))
	f.failures["create config"] = apierrors.NewBadRequest("denied")
	result, err := f.engine.Sync(t.Context(), f.owner, []client.Object{configMap("config"), deployment("web")})
	require.EqualError(t, err, "ConfigMap config: denied")
	assert.Equal(t, []string{"store inventory", "create config"}, f.writes)
	assert.Equal(t, conditions.Stalled(common.ReasonRefused, "ConfigMap config: denied"), result.State)
	assert.Equal(t, "ConfigMap config", result.RefusedObject)
}

func TestAFailedUpdateHoldsBackOnlyPruning(t *testing.T) {
	f := newFixture(t, owned(configMap("config")), owned(service("old")))
	f.list(owned(service("old")))
	f.failures["apply config"] = errors.New("timeout")
	_, err := f.engine.Sync(t.Context(), f.owner, []client.Object{configMap("config"), deployment("web")})
	require.Error(t, err)
	assert.Equal(t, []string{"store inventory", "apply config", "create web"}, f.writes)
}

func TestAnUnservedCRDHoldsBackAllButOtherCRDs(t *testing.T) {
	f := newFixture(t)
	result := f.sync(crd("a"), crd("b"), deployment("web"))
	assert.Equal(t, []string{"store inventory", "create a", "create b"}, f.writes)
	assert.Equal(t, common.ReasonNotEstablished, result.State.Reason)
}

func TestACRDThatWouldLoseAStoredVersionHoldsBackEverything(t *testing.T) {
	live := owned(crd("a"))
	live.Status.StoredVersions = []string{"v2"}
	f := newFixture(t, live)
	result := f.sync(crd("a"), crd("b"), deployment("web"))
	assert.Equal(t, []string{"store inventory"}, f.writes)
	assert.Equal(t, common.ReasonStoredVersion, result.State.Reason)
}

func TestStoredFieldsThatANewSchemaLacksAreFound(t *testing.T) {
	type properties = map[string]apiextensionsv1.JSONSchemaProps
	structural, err := toStructural(&apiextensionsv1.JSONSchemaProps{Type: "object", Properties: properties{
		"spec": {Type: "object", Properties: properties{"size": {Type: "string"}}},
	}})
	require.NoError(t, err)
	assert.Equal(t, []string{"spec.colour"}, pruneUnknownFields(map[string]any{
		"metadata": map[string]any{"name": "a"},
		"spec":     map[string]any{"size": "large", "colour": "red"},
		"status":   map[string]any{"phase": "Ready"},
	}, structural))
}

func TestAnothersObjectIsNeverWritten(t *testing.T) {
	f := newFixture(t, configMap("config"))
	result := f.sync(configMap("config"), deployment("web"))
	assert.Equal(t, []string{"store inventory"}, f.writes)
	assert.Equal(t, common.ReasonNotOurs, result.State.Reason)
	assert.Equal(t, minBlockedRetryDelay, result.RetryAfter)
	assert.Empty(t, result.Live)
}

func TestAConflictIsRetriedWithoutAnError(t *testing.T) {
	f := newFixture(t, owned(configMap("config")))
	f.failures["apply config"] = apierrors.NewConflict(schema.GroupResource{}, "config", errors.New("stale"))
	result := f.sync(configMap("config"))
	assert.Equal(t, common.ReasonApplying, result.State.Reason)
	assert.Equal(t, conflictRetryDelay, result.RetryAfter)
}

func TestAPausedOwnerIsOnlyObserved(t *testing.T) {
	f := newFixture(t, owned(service("old")))
	f.list(owned(service("old")))
	annotated(f.owner, common.PausedAnnotation, "true")
	assert.Equal(t, common.ReasonPaused, f.sync(configMap("config")).State.Reason)
	assert.Empty(t, f.writes)
	assert.True(t, meta.IsStatusConditionTrue(f.owner.Status.Conditions, common.ConditionPaused))
}

func TestAPausedObjectIsSkipped(t *testing.T) {
	f := newFixture(t, annotated(owned(configMap("config")), common.PausedAnnotation, "true"))
	result := f.sync(configMap("config"), service("web"))
	assert.Equal(t, []string{"store inventory", "create web"}, f.writes)
	assert.False(t, result.MatchesRender("ConfigMap"))
	paused := meta.FindStatusCondition(f.owner.Status.Conditions, common.ConditionPaused)
	require.NotNil(t, paused)
	assert.Contains(t, paused.Message, "ConfigMap config is not changed")
}

func TestAnInvalidIgnoreAnnotationStopsAllWrites(t *testing.T) {
	f := newFixture(t)
	annotated(f.owner, common.IgnoreFieldsAnnotation, "Service")
	assert.Equal(t, common.ReasonInvalidSpec, f.sync(service("web")).State.Reason)
	assert.Empty(t, f.writes)
}

func TestObserveReportsAMissingObject(t *testing.T) {
	f := newFixture(t, owned(configMap("config")))
	result, err := f.engine.Observe(t.Context(), f.owner, []client.Object{configMap("config"), service("web")})
	require.NoError(t, err)
	assert.Equal(t, conditions.Stalled(common.ReasonMissing, "Service web: does not exist"), result.State)
	assert.Len(t, result.Live, 1)
	assert.Empty(t, f.writes)
}

func TestResultKeepsTheFirstWorstStateAndTheSoonestRetry(t *testing.T) {
	var result Result
	result.add(refTo("Service", "a"), outcome{state: conditions.Reconciling("A", "a"), retryAfter: time.Minute})
	result.add(refTo("Service", "b"), outcome{state: conditions.Stalled("B", "b"), retryAfter: time.Second})
	result.add(refTo("Service", "c"), outcome{state: conditions.Stalled(common.ReasonRefused, "c")})
	assert.Equal(t, conditions.Stalled("B", "Service b: b"), result.State)
	assert.Empty(t, result.RefusedObject)
	assert.Equal(t, time.Second, result.RetryAfter)
}
