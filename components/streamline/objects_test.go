package streamline

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/site"
)

func rendered(t *testing.T, spec string) []client.Object {
	c := &streamlinev1.StreamlineCluster{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &c.Spec))
	objects, err := objectsFor(c, site.Site{}, imageFor(c))
	require.NoError(t, err)
	return objects
}

func TestEveryFieldTakesEffect(t *testing.T) {
	for _, spec := range []string{
		`image: other`, `imagePullPolicy: Never`, `storage: {size: 1Gi}`, `storage: {storageClassName: fast}`,
		`resources: {requests: {cpu: 1}}`, `resources: {limits: {cpu: 1}}`, `podAntiAffinity: false`, `logLevel: warn`,
	} {
		assert.NotEqual(t, rendered(t, `{}`), rendered(t, spec), spec)
	}
}

func TestMoreReplicasNeverMeansUnrelatedBrokers(t *testing.T) {
	assert.Equal(t, rendered(t, `{}`), rendered(t, `replicas: 3`))
}

func TestAnOlderDefaultImageIsKeptUntilTheSpecChanges(t *testing.T) {
	c := &streamlinev1.StreamlineCluster{}
	c.Generation, c.Status.ObservedGeneration, c.Status.Image = 1, 1, "older-default"
	assert.Equal(t, "older-default", imageFor(c))
	c.Generation = 2
	assert.Equal(t, defaultImage, imageFor(c))
}
