package kafka_test

import (
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
)

// rotationTest plays the brokers and the user controller round the engine's credentials.
type rotationTest struct {
	*testing.T
	in     credentials.Inputs
	user   *streamlinev1.StreamlineUser
	result credentials.Result
	// onBroker has the passwords that Kafka holds, and inSecret is the login in the connection Secret.
	onBroker map[access.Method]string
	inSecret access.Login
	// written is what the worker remembers of its writes.
	written access.DesiredUsers
}

func newRotationTest(t *testing.T, rotation string) *rotationTest {
	r := &rotationTest{T: t, in: enginetest.CredentialInputs(t, "engine: Kafka, authentication: {enabled: true}"), onBroker: map[access.Method]string{}, written: access.DesiredUsers{}}
	r.in.Cluster.Status.Engine = streamlinev1.EngineKafka
	r.user = enginetest.Parse[streamlinev1.StreamlineUser](t,
		`{metadata: {name: app, namespace: shop, annotations: {}}, spec: {clusterRef: orders, authentication: {type: scram-sha-512, `+rotation+`}}}`)
	r.in.Users = []*streamlinev1.StreamlineUser{r.user}
	r.after(0)
	r.publish()
	return r
}

// after lets some time pass, and then reconciles the cluster and gives the broker its passwords.
func (r *rotationTest) after(wait time.Duration) {
	r.in.Now = r.in.Now.Add(wait)
	r.result = enginetest.EnsureCredentials(r.in)
	actual := access.ActualUsers{Passwords: map[string][]access.Method{}}
	for method := range r.onBroker {
		actual.Passwords["app"] = append(actual.Passwords["app"], method)
	}
	changes := r.result.LiveUsers.Diff(actual, r.written)
	maps.Copy(r.written, changes.Passwords)
	maps.Copy(r.written, changes.PreviousPasswords)
	delete(r.onBroker, changes.RevokedPasswords["app"])
	if user, found := changes.Passwords["app"]; found {
		r.onBroker[user.Method] = string(user.Password)
	}
	if user, found := changes.PreviousPasswords["app"]; found {
		r.onBroker[user.Method.OtherScram()] = string(user.PreviousPassword)
	}
}

// publish puts the login in the connection Secret, and returns the login that was there.
func (r *rotationTest) publish() (old access.Login) {
	given := r.result.Users["app"]
	require.True(r, r.works(given.Login))
	old, r.inSecret, r.user.Status.Password = r.inSecret, given.Login, given.Rotation.Status(given.Login.Method)
	r.after(0)
	return old
}

func (r *rotationTest) works(login access.Login) bool {
	return r.onBroker[login.Method] == string(login.Password)
}

func (r *rotationTest) annotate(key, value string) {
	r.user.Annotations[key] = value
	r.after(time.Second)
}

func TestTheOverlapStartsOnlyWhenTheConnectionSecretHasTheNewPassword(t *testing.T) {
	r := newRotationTest(t, "rotation: {overlap: 10m}")
	r.annotate(streamlinev1.RotatePasswordAnnotation, "one")
	r.after(24 * time.Hour)
	require.True(t, r.works(r.inSecret))

	old := r.publish()
	assert.Equal(t, access.Scram256, r.inSecret.Method)
	assert.WithinDuration(t, r.in.Now.Add(10*time.Minute), r.result.NextChange, time.Second)
	r.annotate(streamlinev1.RotatePasswordAnnotation, "two")
	r.after(10*time.Minute - time.Second)
	assert.True(t, r.works(old) && r.works(r.inSecret), "a second request waits for the end of the overlap")

	r.after(time.Second)
	assert.False(t, r.works(old))
	second := r.publish()
	assert.Equal(t, access.Scram512, r.inSecret.Method)
	assert.True(t, r.works(second))
	r.after(11 * time.Minute)
	assert.Equal(t, map[access.Method]string{access.Scram512: string(r.inSecret.Password)}, r.onBroker)
}

func TestAScheduleRotatesOnceInEachInterval(t *testing.T) {
	r := newRotationTest(t, "rotation: {every: 48h}")
	assert.Nil(t, r.user.Status.Password.LastRotation)
	passwords := map[string]bool{}
	for range 5 * 48 {
		passwords[string(r.inSecret.Password)] = true
		r.after(time.Hour)
		require.True(t, r.works(r.inSecret))
		require.False(t, r.result.NextChange.After(r.in.Now.Add(48*time.Hour)))
		r.publish()
	}
	assert.Len(t, passwords, 5)
}

func TestARevocationEndsBothPasswordsAtOnce(t *testing.T) {
	r := newRotationTest(t, "rotation: {}")
	r.annotate(streamlinev1.RotatePasswordAnnotation, "one")
	old := r.publish()
	r.annotate(streamlinev1.RevokePasswordAnnotation, "leak")
	assert.False(t, r.works(old) || r.works(r.inSecret))
	r.publish()
	r.after(time.Hour)
	assert.True(t, r.works(r.inSecret), "the same annotation revokes only once")

	backup := maps.Clone(r.in.Secrets.Get("app-credentials").Data)
	r.annotate(streamlinev1.RevokePasswordAnnotation, "")
	r.annotate(streamlinev1.RevokePasswordAnnotation, "leak")
	leaked := r.publish()
	assert.False(t, r.works(leaked), "an annotation that was removed counts again")

	maps.Copy(r.in.Secrets.Get("app-credentials").Data, backup)
	r.after(time.Second)
	assert.False(t, r.works(leaked), "a backup does not bring it back")
}

func TestSettingTheTypeToTheMechanismInUseChangesNoPassword(t *testing.T) {
	for _, rotation := range []*streamlinev1.Rotation{{}, nil} {
		r := newRotationTest(t, "rotation: {}")
		r.annotate(streamlinev1.RotatePasswordAnnotation, "one")
		r.publish()
		r.user.Spec.Authentication = streamlinev1.UserAuthentication{Type: "scram-sha-256", Rotation: rotation}
		r.after(2 * time.Hour)
		r.after(2 * time.Hour)
		assert.Equal(t, map[access.Method]string{access.Scram256: string(r.inSecret.Password)}, r.onBroker)
	}
}

func TestRemovingTheRotationReturnsToTheSpecsMechanismWithAnOverlap(t *testing.T) {
	r := newRotationTest(t, "rotation: {}")
	r.annotate(streamlinev1.RotatePasswordAnnotation, "one")
	r.publish()
	r.user.Spec.Authentication.Rotation = nil
	r.after(2 * time.Hour)
	old := r.publish()
	assert.True(t, r.works(old))
	assert.Equal(t, access.Scram512, r.inSecret.Method)
	assert.True(t, r.result.Users["app"].Fault.IsReady())
}

func TestAPasswordThatCannotRotateStaysAndSaysWhy(t *testing.T) {
	for rotation, refusal := range map[string]string{
		"":                                   "kingpost.io/rotate-password needs spec.authentication.rotation",
		"rotation: {overlap: 5s}":            "spec.authentication.rotation.overlap",
		"rotation: {overlap: 3h, every: 2h}": "spec.authentication.rotation.every",
		"rotation: {every: 0s}":              "spec.authentication.rotation.every",
	} {
		r := newRotationTest(t, rotation)
		r.annotate(streamlinev1.RotatePasswordAnnotation, "one")
		assert.Contains(t, r.result.Users["app"].Fault.Message, refusal)
		assert.Equal(t, r.inSecret, r.result.Users["app"].Login)
	}
}

func TestAUserWithoutRotationGetsNoNewKeyInItsSecret(t *testing.T) {
	r := newRotationTest(t, "")
	assert.NotContains(t, r.in.Secrets.Get("app-credentials").Data, credentials.RotationKey)
	assert.Nil(t, r.user.Status.Password)
}
