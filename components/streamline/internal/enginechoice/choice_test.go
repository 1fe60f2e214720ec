package enginechoice

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

func TestTheChoiceOfEngineAndImage(t *testing.T) {
	const (
		ours      = `kingpost.io/owner: StreamlineCluster/shop/orders`
		kafkas    = `kingpost.io/engine: Kafka, `
		fromFirst = `observedGeneration: 1, image: old, sidecarImage: kingpost`
	)
	kafka := kafka.Image.Default
	for name, c := range map[string]struct {
		spec, status, claim, variable string
		engine, image, stall          string
	}{
		"nothing":                           {engine: "Kafka", image: kafka},
		"nothing, with a variable":          {variable: "configured", engine: "Kafka", image: kafka},
		"an image":                          {spec: `image: kafka.example.test/kafka/streamline`, engine: "Streamline", image: "kafka.example.test/kafka/streamline"},
		"a Kafka image":                     {spec: `image: "r.test:5000/cp-kafka:8@sha256:00"`, stall: "set spec.engine to Kafka"},
		"a misleading name":                 {spec: `engine: Streamline, image: kafka`, engine: "Streamline", image: "kafka"},
		"Streamline, no image":              {spec: `engine: Streamline`, stall: "RELATED_IMAGE_STREAMLINE"},
		"Streamline, a variable":            {spec: `engine: Streamline`, variable: "configured", engine: "Streamline", image: "configured"},
		"a field of Streamline":             {spec: `httpPort: 80`, stall: "spec.httpPort is for the engine Streamline"},
		"a field of Kafka":                  {spec: `image: a, metadataVersion: "4.2"`, stall: "spec.metadataVersion is for the engine Kafka"},
		"too many brokers":                  {spec: `replicas: 101`, stall: "at most 100"},
		"a record and an image":             {spec: `image: a`, status: `engine: Kafka, image: b`, engine: "Kafka", image: "a"},
		"a record and an engine":            {spec: `engine: Kafka`, status: `engine: Streamline, image: b`, engine: "Streamline", image: "b", stall: "set spec.engine to Streamline"},
		"an edit of 0.1":                    {status: fromFirst, engine: "Streamline", image: "old"},
		"an edit and a variable":            {status: fromFirst, variable: "configured", engine: "Streamline", image: "configured"},
		"no edit and a variable":            {status: `observedGeneration: 2, engine: Streamline, image: old`, variable: "configured", engine: "Streamline", image: "old"},
		"0.1 and a Kafka image":             {spec: `image: apache/kafka`, status: fromFirst, engine: "Streamline", image: "old", stall: "name a Streamline image"},
		"a claim of 0.1":                    {claim: ours, engine: "Streamline", stall: "RELATED_IMAGE_STREAMLINE"},
		"a claim with its image":            {claim: ours + `, kingpost.io/default-image: old`, variable: "configured", engine: "Streamline", image: "old"},
		"Kafka's claim, an image":           {spec: `image: a`, claim: kafkas + ours, engine: "Kafka", image: "a"},
		"Kafka's claim, Streamline's image": {spec: `image: r.test/streamline:1`, claim: kafkas + ours, engine: "Kafka", stall: "name a Kafka image"},
		"a second pass, with a variable":    {status: `engine: Streamline, image: old`, variable: "configured", engine: "Streamline", image: "old"},
		"Kafka on the other claim":          {spec: `engine: Kafka`, claim: ours, engine: "Streamline", stall: "the claim data-orders-0 has the records of the engine Streamline"},
		"that claim deleted":                {spec: `engine: Kafka`, status: `engine: Streamline`, engine: "Kafka", image: kafka},
		"a claim of nobody":                 {claim: `kingpost.io/adopt: "true"`, stall: "does not say which engine"},
		"Kafka's from elsewhere":            {claim: kafkas + `kingpost.io/owner: StreamlineCluster/prod/orders`, engine: "Kafka", stall: "addresses of that cluster's voters"},
		"Kafka's of another name":           {claim: kafkas + `kingpost.io/owner: StreamlineCluster/shop/old`, engine: "Kafka", stall: "restore it as shop/old"},
	} {
		t.Run(name, func(t *testing.T) {
			var cluster streamlinev1.StreamlineCluster
			text := `{metadata: {namespace: shop, name: orders, generation: 2}, spec: {` + c.spec + `}, status: {` + c.status + `}}`
			require.NoError(t, yaml.UnmarshalStrict([]byte(text), &cluster))
			var found lookuptest.Objects
			if c.claim != "" {
				found = append(found, &unstructured.Unstructured{})
				text = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data-orders-0, annotations: {` + c.claim + `}}}`
				require.NoError(t, yaml.Unmarshal([]byte(text), found[0]))
			}
			config := clusterconfig.Config{ImageOverrides: map[string]string{"RELATED_IMAGE_STREAMLINE": c.variable}}
			before := cluster.DeepCopy()
			choice, state := Choose(&cluster, Inputs{Config: config, Claims: resources.Claims{Cluster: &cluster, Finder: found}})
			assert.Equal(t, before, &cluster)
			assert.Equal(t, c.stall != "", state.IsStalled(), state.Message)
			assert.Contains(t, state.Message, c.stall)
			assert.Equal(t, []string{c.engine, c.image}, []string{choice.Engine, choice.Image})
		})
	}
}

func TestKafkaKeepsItsDefaultImageThroughEdits(t *testing.T) {
	c := &streamlinev1.StreamlineCluster{}
	c.Generation, c.Spec.Engine, c.Status.DefaultImage = 2, streamlinev1.EngineKafka, "older-default"
	in := Inputs{Claims: resources.Claims{Cluster: c, Finder: lookuptest.Objects{}}}
	choice, _ := Choose(c, in)
	assert.Equal(t, "older-default", choice.Image)
	choice.RecordIn(&c.Status)
	c.Spec.Image = "chosen"
	choice, _ = Choose(c, in)
	assert.Equal(t, []string{"chosen", "older-default"}, []string{choice.Image, choice.DefaultImage})
}
