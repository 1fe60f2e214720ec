package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
)

var (
	imagePath        = inContainer("app", "image")
	pausedPath       = path("spec", "paused")
	reloaderVariable = inContainer("app", "env", item("STAKATER_CONFIG"), "value")
)

func entries(all ...metav1.ManagedFieldsEntry) []metav1.ManagedFieldsEntry { return all }

func viaSubresource(name string, entry metav1.ManagedFieldsEntry) metav1.ManagedFieldsEntry {
	entry.Subresource = name
	return entry
}

func autoscalerFor(name string) *autoscalingv2.HorizontalPodAutoscaler {
	hpa := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: named(name)}
	hpa.Spec.ScaleTargetRef = autoscalingv2.CrossVersionObjectReference{Kind: "Deployment", Name: name}
	return hpa
}

func TestDigestChangesOnlyWithDrift(t *testing.T) {
	intact := appliedByUs(replicasPath, imagePath)
	reapplied := appliedByUs(replicasPath, imagePath)
	reapplied.Time = new(metav1.Unix(2e9, 0))
	imageEdited := entries(appliedByUs(replicasPath), updatedBy("kubectl", imagePath))
	scaled := entries(appliedByUs(imagePath), viaSubresource("scale", updatedBy("autoscaler", replicasPath)))
	for name, tc := range map[string]struct {
		entries    []metav1.ManagedFieldsEntry
		edit       func(client.Object)
		ignore     string
		autoscaled bool
		drift      bool
	}{
		"a status update":         {entries: entries(intact, viaSubresource("status", updatedBy(fieldManager, path("status", "replicas"))))},
		"another's label":         {entries: entries(intact, updatedBy("argocd", path("metadata", "labels", "app")))},
		"a shared field":          {entries: entries(intact, updatedBy("flux", imagePath))},
		"a changed field":         {entries: imageEdited, drift: true},
		"a changed ignored field": {entries: imageEdited, ignore: "Deployment:/spec/template/spec/containers/app/image"},
		"a removed field":         {entries: entries(appliedByUs(replicasPath)), drift: true},
		"a removed ignored field": {entries: entries(appliedByUs(imagePath)), ignore: "Deployment:/spec/replicas", drift: true},
		"scaling by hand":         {entries: scaled, drift: true},
		"scaling by our HPA":      {entries: scaled, autoscaled: true},
		"an unrecorded apply":     {entries: entries(reapplied), drift: true},
		"a replaced object":       {entries: entries(intact), edit: func(o client.Object) { o.SetUID("new") }, drift: true},
		"another render":          {entries: entries(intact), edit: func(o client.Object) { annotated(o, common.RenderAnnotation, "x") }, drift: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			annotated(f.owner, common.IgnoreFieldsAnnotation, tc.ignore)
			rendered := []client.Object{deployment("web")}
			if tc.autoscaled {
				rendered = append(rendered, autoscalerFor("web"))
			}
			web, live := f.target(rendered...), owned(deployment("web"))
			before, err := f.fieldOwners(web, live, intact).digest()
			require.NoError(t, err)
			if tc.edit != nil {
				tc.edit(live)
			}
			after, err := f.fieldOwners(web, live, tc.entries...).digest()
			require.NoError(t, err)
			assert.Equal(t, tc.drift, after != before)
		})
	}
}

func TestUndecodableManagedFieldsNameTheirManager(t *testing.T) {
	live := deployment("web")
	live.ManagedFields = entries(metav1.ManagedFieldsEntry{Manager: "broken", FieldsV1: metav1.NewFieldsV1(`{"f:spec":`)})
	_, err := readFieldOwners(live, target{})
	assert.ErrorContains(t, err, "managed by broken")
}

func TestWhatCountsAsAnAddition(t *testing.T) {
	atOtherVersion := updatedBy("kubectl", pausedPath)
	atOtherVersion.APIVersion = "apps/v1beta1"
	for name, tc := range map[string]struct {
		entry metav1.ManagedFieldsEntry
		added bool
	}{
		"a field under spec":      {updatedBy("kubectl", pausedPath), true},
		"a container":             {updatedBy("kubectl", inContainer("debug", "image")), true},
		"a variable":              {updatedBy("kubectl", inContainer("app", "env", item("DEBUG"), "value")), true},
		"Reloader's variable":     {updatedBy("reloader", reloaderVariable), false},
		"a rendered field":        {updatedBy("kubectl", imagePath), false},
		"a label":                 {updatedBy("kubectl", path("metadata", "labels", "a")), false},
		"a pod's annotation":      {updatedBy("kubectl", path("spec", "template", "metadata", "annotations", "a")), false},
		"an injected CA bundle":   {updatedBy("cert-manager", path("spec", "webhook", "caBundle")), false},
		"a field of Kubernetes":   {updatedBy("kube-controller-manager", pausedPath), false},
		"a subresource's field":   {viaSubresource("scale", updatedBy("kubectl", pausedPath)), false},
		"a field of an older API": {atOtherVersion, false},
		"a field that we patched": {updatedBy(fieldManager, pausedPath), false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			owners := f.fieldOwners(f.target(deployment("web")), deployment("web"), appliedByUs(imagePath), tc.entry)
			assert.Equal(t, tc.added, !owners.additions().Empty())
		})
	}
}

func TestAClaimHasNoAdditions(t *testing.T) {
	f := newFixture(t)
	binder := updatedBy("binder", path("spec", "volumeName"))
	binder.APIVersion = "v1"
	assert.Empty(t, pathsIn(f.fieldOwners(f.target(claim("data")), claim("data"), binder).additions()))
}

func TestWrongOwnerReferencesAreAdditions(t *testing.T) {
	for name, tc := range map[string]struct {
		reference metav1.OwnerReference
		added     bool
	}{
		"our owner":                  {metav1.OwnerReference{APIVersion: "example.com/v1", Kind: "Shop", Name: "shop", UID: "shop-uid", Controller: new(true)}, false},
		"our owner before a restore": {metav1.OwnerReference{APIVersion: "example.com/v1", Kind: "Shop", Name: "shop", UID: "old"}, true},
		"a second controller":        {metav1.OwnerReference{Kind: "Other", UID: "other", Controller: new(true)}, true},
		"a second plain owner":       {metav1.OwnerReference{Kind: "Other", UID: "other"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f, live := newFixture(t), deployment("web")
			live.OwnerReferences = []metav1.OwnerReference{tc.reference}
			entry := updatedBy("velero", path("metadata", "ownerReferences", map[string]string{"uid": string(tc.reference.UID)}))
			assert.Equal(t, tc.added, !f.fieldOwners(f.target(deployment("web")), live, entry).additions().Empty())
		})
	}
}

func TestARepairIsCompleteOnlyIfWeOwnAllContent(t *testing.T) {
	f := newFixture(t)
	hasForeignContent := func(all ...metav1.ManagedFieldsEntry) bool {
		return f.fieldOwners(f.target(deployment("web")), deployment("web"), all...).hasForeignContent()
	}
	assert.False(t, hasForeignContent(appliedByUs(imagePath), updatedBy("flux", imagePath)))
	assert.False(t, hasForeignContent(appliedByUs(replicasPath), updatedBy(fieldManager, imagePath)))
	assert.True(t, hasForeignContent(appliedByUs(replicasPath), updatedBy("kubectl", imagePath)))
	assert.True(t, hasForeignContent(appliedByUs(imagePath), updatedBy("kubectl", pausedPath)))
}

func TestDriftMessageNamesTheFieldAndItsManager(t *testing.T) {
	f := newFixture(t)
	describe := func(ownedBefore *fieldpath.Set, others ...metav1.ManagedFieldsEntry) string {
		return f.fieldOwners(f.target(deployment("web")), deployment("web"), others...).describeDrift(ownedBefore)
	}
	replicas := fieldpath.NewSet(replicasPath)
	assert.Equal(t, "keda keeps changing spec.replicas", describe(replicas, updatedBy("keda", replicasPath)))
	assert.Equal(t, "argocd keeps changing spec.paused", describe(nil, updatedBy("argocd", pausedPath)))
	assert.Equal(t, "something keeps removing spec.replicas", describe(replicas))
	assert.Equal(t, "keeps being changed by someone else", describe(nil))
}

func TestAddDeletion(t *testing.T) {
	const rendered = `{"list":[{"name":"a","x":1}],"map":{"k":1}}`
	for name, tc := range map[string]struct {
		paths             []fieldpath.Path
		strategic, merged string
	}{
		"a key of a map": {
			paths:     []fieldpath.Path{path("map", "added")},
			strategic: `{"list":[{"name":"a","x":1}],"map":{"k":1,"added":null}}`,
			merged:    `{"list":[{"name":"a","x":1}],"map":{"k":1,"added":null}}`,
		},
		"a whole map": {
			paths:     []fieldpath.Path{path("added", "k"), path("added", "l")},
			strategic: `{"list":[{"name":"a","x":1}],"map":{"k":1},"added":null}`,
			merged:    `{"list":[{"name":"a","x":1}],"map":{"k":1},"added":null}`,
		},
		"a field of a rendered item": {
			paths:     []fieldpath.Path{path("list", item("a"), "y")},
			strategic: `{"list":[{"name":"a","x":1,"y":null}],"map":{"k":1}}`,
			merged:    rendered,
		},
		"an item with its fields": {
			paths:     []fieldpath.Path{path("list", item("b")), path("list", item("b"), "x")},
			strategic: `{"list":[{"name":"a","x":1},{"name":"b","$patch":"delete"}],"map":{"k":1}}`,
			merged:    rendered,
		},
		"a whole list": {
			paths:     []fieldpath.Path{path("added"), path("added", item("b"))},
			strategic: `{"list":[{"name":"a","x":1}],"map":{"k":1},"added":null}`,
			merged:    `{"list":[{"name":"a","x":1}],"map":{"k":1},"added":null}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			for strategic, want := range map[bool]string{true: tc.strategic, false: tc.merged} {
				patch := map[string]any{"list": []any{map[string]any{"name": "a", "x": 1}}, "map": map[string]any{"k": 1}}
				for _, added := range tc.paths {
					addDeletion(patch, added, strategic)
				}
				assert.JSONEq(t, want, toJSON(t, patch), "strategic: %t", strategic)
			}
		})
	}
}

func TestARepairPatchIsBoundToTheLiveObject(t *testing.T) {
	f, live := newFixture(t), owned(deployment("web"))
	live.ResourceVersion = "7"
	content, err := f.fieldOwners(f.target(deployment("web")), live, updatedBy("kubectl", pausedPath)).repairPatch(types.MergePatchType)
	require.NoError(t, err)
	patch := unstructured.Unstructured{Object: content}
	assert.Equal(t, "7", patch.GetResourceVersion())
	assert.Equal(t, live.UID, patch.GetUID())
	assert.Contains(t, toJSON(t, content), `"paused":null,"replicas":2`)
}

func TestATakeoverMovesAdditionsAndPatchedFieldsIntoOurApplyEntry(t *testing.T) {
	f := newFixture(t)
	label, deadline := path("metadata", "labels", "a"), path("spec", "progressDeadlineSeconds")
	owners := f.fieldOwners(f.target(deployment("web")), deployment("web"),
		appliedByUs(imagePath), updatedBy(fieldManager, replicasPath), updatedBy("kubectl", pausedPath, label), updatedBy("script", deadline))
	assert.True(t, owners.hasUpdateEntry)
	got, err := owners.entriesAfterTakeover(owners.additions())
	require.NoError(t, err)
	assert.Equal(t, entries(appliedByUs(imagePath, replicasPath, pausedPath, deadline), updatedBy("kubectl", label)), got)
}

func TestReplicasToWrite(t *testing.T) {
	ours, theirs := appliedByUs(replicasPath), updatedBy("autoscaler", replicasPath)
	for name, tc := range map[string]struct {
		hpa    bool
		ignore string
		live   int32
		entry  metav1.ManagedFieldsEntry
		// want is nil if the write leaves replicas out. locked means that it names the live resourceVersion.
		want   any
		locked bool
	}{
		"a fixed count is restored":                 {live: 5, entry: theirs, want: int64(2)},
		"our HPA has taken the field":               {hpa: true, live: 5, entry: theirs},
		"our HPA has not written yet":               {hpa: true, live: 5, entry: ours, want: int64(5), locked: true},
		"an autoscaled workload was scaled to zero": {hpa: true, live: 0, entry: theirs, want: int64(2), locked: true},
		"the user's autoscaler has taken the field": {ignore: "Deployment:/spec/replicas", live: 5, entry: theirs},
		"the user's autoscaler has not written yet": {ignore: "Deployment:/spec/replicas", live: 2, entry: ours, want: int64(2), locked: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			annotated(f.owner, common.IgnoreFieldsAnnotation, tc.ignore)
			rendered := []client.Object{deployment("web"), autoscalerFor("other")}
			if tc.hpa {
				rendered = append(rendered, autoscalerFor("web"))
			}
			live := deployment("web")
			live.ResourceVersion, live.Spec.Replicas = "7", &tc.live
			desired, err := f.fieldOwners(f.target(rendered...), live, tc.entry).objectToWrite()
			require.NoError(t, err)
			replicas, _, _ := unstructured.NestedFieldNoCopy(desired.Object, "spec", "replicas")
			assert.Equal(t, tc.want, replicas)
			assert.Equal(t, tc.locked, desired.GetResourceVersion() == "7")
		})
	}
}
