package resources

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
	"kingpost.io/kingpost/pkg/netpolicy"
)

func kafkaPolicy(t *testing.T) access.Policy {
	peer, err := pki.Peer(pki.Pair{}, access.Admin, "orders.shop.svc", time.Now())
	require.NoError(t, err)
	return access.Policy{Port: 9092, Peers: &access.Peers{Identity: peer.Pair, Trusted: peer.Certificate}}
}

func TestEveryFieldTakesEffectOnKafka(t *testing.T) {
	policy := kafkaPolicy(t)
	const scaled = `resources: {requests: {cpu: 1, memory: 1Gi}}, autoscaling: {enabled: true, maxReplicas: `
	var seen []Plan
	for _, spec := range []string{
		``, `replicas: 4`, `image: other`, `metadataVersion: "4.2"`, `imagePullPolicy: Never`, `storage: {size: 1Gi}`, `resources: {limits: {memory: 1Gi}}`,
		`kafkaPort: 2000`, `env: [{name: KAFKA_NUM_IO_THREADS, value: "2"}]`, `logLevel: warn`, `nodeSelector: {a: b}`, `tolerations: [{key: a}]`,
		`podAntiAffinity: false`, `rackAwareness: {enabled: true}`, `rackAwareness: {enabled: true, topologyKey: rack}`, `serviceAccountName: a`,
		`updateStrategy: {type: OnDelete}`, scaled + `5}`, scaled + `6}`, scaled + `5, minReplicas: 4}`, scaled + `5, targetCpuUtilization: 50}`,
		scaled + `5, targetMemoryUtilization: 50}`,
	} {
		plan, err := draw(t, `engine: Kafka, `+spec, policy)
		require.NoError(t, err)
		assert.NotContains(t, seen, plan, spec)
		seen = append(seen, plan)
	}
	assert.Equal(t, only[*appsv1.StatefulSet](t, seen[0]).Spec.Template, only[*appsv1.StatefulSet](t, seen[1]).Spec.Template, "scaling restarts no broker")
}

func TestKafkasMistakesNameTheirField(t *testing.T) {
	for spec, want := range map[string]string{
		`kafkaPort: 9093`: "spec.kafkaPort", `image: "kafka:3.9.0"`: "spec.image", `autoscaling: {enabled: true, maxReplicas: 4}`: "spec.resources.requests.cpu",
		`env: [{name: KAFKA_SUPER_USERS}]`: "spec.env[0]", `env: [{name: KAFKA_MIN_INSYNC_REPLICAS, value: many}]`: "spec.env[0].value",
		`env: [{name: KAFKA_LOG4J_LOGGERS, value: kafka.controller}]`: "spec.env[0].value", `env: [{name: KAFKA_JMX_PORT, value: jmx}]`: "spec.env[0].value",
	} {
		_, err := draw(t, `engine: Kafka, `+spec, kafkaPolicy(t))
		require.ErrorContains(t, err, want)
	}
	claim := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: v1, kind: PersistentVolumeClaim,
  metadata: {namespace: shop, name: data-orders-0, annotations: {kingpost.io/engine: Kafka}}}`), claim))
	_, err := draw(t, ``, access.Policy{}, claim)
	assert.ErrorContains(t, err, "has the records of the engine Kafka")
}

// After a change to this file, every Kafka cluster has a restart pending at the upgrade that brings it.
func TestAnUpgradeKeepsKafkasPod(t *testing.T) {
	policy := kafkaPolicy(t)
	policy.Authentication, policy.CertificatePort, policy.Accounts = true, 9093, []access.Account{{Name: "app", Method: access.Plain, Password: []byte(`p"\`)}}
	policy.TLS = &access.TLS{Server: policy.Peers.Identity, Mutual: true, ClientAuthorities: policy.Peers.Trusted}
	plan, err := draw(t, `engine: Kafka, image: example.test/kafka, rackAwareness: {enabled: true}`, policy)
	require.NoError(t, err)

	// The keys are new in each run, and so are the hashes that cover them.
	keys := regexp.MustCompile(`-----BEGIN.*-----|LS0tLS1[^"]*`)
	files, pod := only[*corev1.Secret](t, plan).Data, &only[*appsv1.StatefulSet](t, plan).Spec.Template
	for name := range files {
		files[name] = keys.ReplaceAll(files[name], []byte("PEM"))
	}
	pod.Annotations[ConfigAnnotation], pod.Annotations[health.TemplateAnnotation] = "", ""
	for _, volume := range pod.Spec.Volumes {
		if volume.Secret != nil {
			volume.Secret.SecretName = ""
		}
	}
	expectPod(t, plan, "testdata/kafka-pod.yaml")
}

func TestKafkaKeepsItsDefaultImageThroughEdits(t *testing.T) {
	c := &streamlinev1.StreamlineCluster{}
	c.Generation, c.Spec.Engine, c.Status.DefaultImage = 2, streamlinev1.EngineKafka, "older-default"
	chooseKafka(c, clusterconfig.Config{})
	assert.Equal(t, "older-default", c.Status.Image)
	c.Spec.Image = "chosen"
	chooseKafka(c, clusterconfig.Config{})
	assert.Equal(t, []string{"chosen", "older-default"}, []string{c.Status.Image, c.Status.DefaultImage})
}

func TestKafkaKeepsItsDefaultImageThroughARestore(t *testing.T) {
	plan, err := draw(t, `engine: Kafka, replicas: 1`, kafkaPolicy(t))
	require.NoError(t, err)
	claim, ran := only[*corev1.PersistentVolumeClaim](t, plan), only[*appsv1.StatefulSet](t, plan).Spec.Template.Spec.Containers[0].Image
	assert.Equal(t, ran, claim.Annotations[defaultImageAnnotation])

	claim.Annotations[defaultImageAnnotation] = "older-default"
	restored := &streamlinev1.StreamlineCluster{Spec: streamlinev1.StreamlineClusterSpec{Engine: streamlinev1.EngineKafka}}
	chooseKafka(restored, clusterconfig.Config{})
	Surroundings{Finder: lookuptest.Objects(nil), Claims: map[int32]*corev1.PersistentVolumeClaim{1: claim}}.RecallImage(restored)
	assert.Equal(t, "older-default", restored.Status.Image)
}

func TestEachVariableIsASettingOrAnOptionOrIsNamed(t *testing.T) {
	plan, err := draw(t, `env: [{name: KAFKA_JMX_PORT, value: "9999"}, {name: KAFKA_GC_LOG_OPTS, value: -Xlog:gc},
  {name: KAFKA_LOG4J_LOGGERS, value: "a.b=DEBUG, c=warn"}, {name: KAFKA_NUM_IO_THREADS, value: $(KAFKA_CORES)}, {name: KAFKA_CORES},
  {name: KAFKA_NUM_IO_THREAD, value: "2"}, {name: KAFKA_TOOLS_LOG4J_LOGLEVEL, value: WARN}], engine: Kafka`, kafkaPolicy(t))
	require.NoError(t, err)
	args := only[*appsv1.StatefulSet](t, plan).Spec.Template.Spec.Containers[0].Args
	assert.Contains(t, args, "num.io.threads=$(KAFKA_NUM_IO_THREADS)")
	assert.NotRegexp(t, "jmx|log4j|gc.log", strings.Join(args, " "))
	require.Len(t, plan.Idle, 2)
	assert.Contains(t, plan.Idle[0], "spec.env[5]: KAFKA_NUM_IO_THREAD gives the setting num.io.thread, which Kafka 4.3 does not have")
	assert.Contains(t, plan.Idle[1], "spec.env[6]: KAFKA_TOOLS_LOG4J_LOGLEVEL is for the official image's scripts")
}

func TestKafkasPortsAdmitOthersOnlyWithALogin(t *testing.T) {
	admitted := func(plan Plan) map[int]string {
		words := map[int]string{}
		for _, rule := range only[*networkingv1.NetworkPolicy](t, plan).Spec.Ingress {
			for _, port := range rule.Ports {
				words[port.Port.IntValue()] = netpolicy.Describe(rule.From)
			}
		}
		return words
	}
	const controllers = " and pods with app.kubernetes.io/name=kingpost in the namespace home"
	policy := kafkaPolicy(t)
	plan, err := draw(t, `engine: Kafka`, policy)
	require.NoError(t, err)
	assert.Equal(t, "this namespace"+controllers, admitted(plan)[9092])
	assert.Equal(t, admitted(plan)[9095]+controllers, admitted(plan)[19092])
	var published []int32
	for _, port := range apply.Find[*corev1.Service](apply.Result{Live: plan.Objects})[1].Spec.Ports {
		published = append(published, port.Port)
	}
	assert.Equal(t, []int32{9092, 19092, 9095}, published, "on the headless Service")

	policy.Authentication = true
	plan, err = draw(t, `engine: Kafka`, policy)
	require.NoError(t, err)
	assert.Equal(t, "anywhere", admitted(plan)[9092])
	plan, err = draw(t, `engine: Kafka, networkPolicy: {from: [{namespaceSelector: {matchLabels: {kafka: "yes"}}}]}`, policy)
	require.NoError(t, err)
	assert.Equal(t, "namespaces with kafka=yes"+controllers, admitted(plan)[9092])
}
