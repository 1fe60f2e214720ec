package apply

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/optionalapi"
)

var errNameTaken = apierrors.NewAlreadyExists(schema.GroupResource{}, "web")

func invalid(fields ...string) *apierrors.StatusError {
	var list field.ErrorList
	for _, name := range fields {
		list = append(list, field.Forbidden(field.NewPath(name), "no"))
	}
	return apierrors.NewInvalid(schema.GroupKind{Kind: "Deployment"}, "web", list)
}

func TestOnlyARefusalStalls(t *testing.T) {
	for err, want := range map[error]string{
		invalid("spec.selector"):                         common.ReasonRefused,
		apierrors.NewBadRequest("denied"):                common.ReasonRefused,
		apierrors.NewRequestEntityTooLargeError("large"): common.ReasonRefused,
		apierrors.NewInternalError(errors.New("failed to create typed patch object: .spec.x")): common.ReasonRefused,
		apierrors.NewInternalError(errors.New("failed calling webhook")):                       common.ReasonRetrying,
		apierrors.NewTooManyRequests("later", 1):                                               common.ReasonRetrying,
	} {
		state := stateForError(err)
		assert.Equal(t, want, state.Reason, err)
		assert.Equal(t, want == common.ReasonRefused, state.IsStalled(), err)
	}
}

func TestARefusalReadsTheSameInAnyOrder(t *testing.T) {
	assert.Equal(t, "is invalid: spec.a: Forbidden: no; spec.b: Forbidden: no", stableMessage(invalid("spec.b", "spec.a")))
	assert.Equal(t, "errors: a; b", stableMessage(errors.New("errors:\n  b\n  a")))
	assert.Equal(t, "one line", stableMessage(errors.New("one line")))
}

func TestOnlyAnOptionalKindCanBeUnavailable(t *testing.T) {
	route := objectRef{kind: optionalapi.Route}
	assert.True(t, isKindUnavailable(route, errNotServed))
	assert.True(t, isKindUnavailable(route, &meta.NoKindMatchError{}))
	assert.False(t, isKindUnavailable(route, invalid("spec.host")))
	assert.False(t, isKindUnavailable(route, nil))
	assert.False(t, isKindUnavailable(refTo("Service", "web"), &meta.NoKindMatchError{}))
}

func TestChangesImmutableField(t *testing.T) {
	byWebhook := invalid("spec.selector")
	byWebhook.ErrStatus.Message = `admission webhook "policy" denied the request`
	fixedAddress, headless := service("web"), service("web")
	fixedAddress.Spec.ClusterIP, headless.Spec.ClusterIP = "10.0.0.1", corev1.ClusterIPNone
	binding := &rbacv1.RoleBinding{ObjectMeta: named("web")}
	for name, tc := range map[string]struct {
		render          client.Object
		refusal, dryRun error
		want            bool
	}{
		"only the name stops a create": {deployment("web"), invalid("spec.selector"), errNameTaken, true},
		"a create is invalid too":      {deployment("web"), invalid("spec.selector"), invalid("spec.selector"), false},
		"a webhook refused":            {deployment("web"), byWebhook, errNameTaken, false},
		"metadata is invalid":          {deployment("web"), invalid("metadata.annotations"), errNameTaken, false},
		"a fixed address":              {fixedAddress, invalid("spec.clusterIP"), errNameTaken, false},
		"no address":                   {headless, invalid("spec.clusterIP"), errNameTaken, true},
		"a binding's role":             {binding, invalid("roleRef"), nil, true},
		"a binding's subjects":         {binding, invalid("roleRef", "subjects"), errNameTaken, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.failures["dry-run web"] = tc.dryRun
			assert.Equal(t, tc.want, f.engine.changesImmutableField(t.Context(), f.target(tc.render), tc.refusal))
		})
	}
}

func TestOnlyAStatelessObjectIsReplaced(t *testing.T) {
	withClaim := deployment("web")
	withClaim.Spec.Template.Spec.Volumes = []corev1.Volume{
		{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{}}},
	}
	for name, tc := range map[string]struct {
		render client.Object
		// refusal is "" if the object is replaced.
		refusal string
	}{
		"a Deployment":              {deployment("web"), ""},
		"a Deployment with a claim": {withClaim, "(it is not replaced, since it holds data)"},
		"a StatefulSet":             {&appsv1.StatefulSet{ObjectMeta: named("web")}, "since it holds data"},
		"a Secret":                  {&corev1.Secret{ObjectMeta: named("web")}, "since it holds data"},
		"a claim":                   {claim("web"), "since it holds data"},
		"a user's Service":          {service("web"), "since it would lose its addresses"},
	} {
		t.Run(name, func(t *testing.T) {
			live, _ := tc.render.DeepCopyObject().(client.Object)
			f := newFixture(t, owned(live))
			f.failures["apply web"], f.failures["dry-run web"] = invalid("spec.selector"), errNameTaken
			result := f.sync(tc.render)
			want := []string{"store inventory", "apply web", "dry-run web"}
			if tc.refusal == "" {
				want = append(want, "delete web", "create web")
			} else {
				assert.Equal(t, common.ReasonImmutable, result.State.Reason)
				assert.Contains(t, result.State.Message, tc.refusal)
			}
			assert.Equal(t, want, f.writes)
		})
	}
}
