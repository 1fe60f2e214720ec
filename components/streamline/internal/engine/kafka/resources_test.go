package kafka_test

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

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
	"kingpost.io/kingpost/pkg/netpolicy"
)

func kafkaPolicy(t *testing.T) access.Policy {
	peer, err := pki.EnsurePeerCertificate(pki.Pair{}, access.AdminUser, []string{"orders.shop.svc"}, time.Now())
	require.NoError(t, err)
	return access.Policy{Port: 9092, Peers: &access.Peers{Identity: peer.Pair, Trusted: peer.Certificate}}
}

func TestEveryFieldTakesEffectOnKafka(t *testing.T) {
	policy := kafkaPolicy(t)
	const scaled = `resources: {requests: {cpu: 1, memory: 1Gi}}, autoscaling: {enabled: true, maxReplicas: `
	var seen []resources.Result
	for _, spec := range []string{
		``, `replicas: 4`, `image: other`, `metadataVersion: "4.2"`, `imagePullPolicy: Never`, `storage: {size: 1Gi}`, `resources: {limits: {memory: 1Gi}}`,
		`kafkaPort: 2000`, `env: [{name: KAFKA_NUM_IO_THREADS, value: "2"}]`, `logLevel: warn`, `nodeSelector: {a: b}`, `tolerations: [{key: a}]`,
		`podAntiAffinity: false`, `rackAwareness: {enabled: true}`, `rackAwareness: {enabled: true, topologyKey: rack}`, `serviceAccountName: a`,
		`updateStrategy: {type: OnDelete}`, scaled + `5}`, scaled + `6}`, scaled + `5, minReplicas: 4}`, scaled + `5, targetCpuUtilization: 50}`,
		scaled + `5, targetMemoryUtilization: 50}`,
	} {
		built, err := enginetest.Build(t, `engine: Kafka, `+spec, policy)
		require.NoError(t, err)
		assert.NotContains(t, seen, built, spec)
		seen = append(seen, built)
	}
	assert.Equal(t, enginetest.Only[*appsv1.StatefulSet](t, seen[0]).Spec.Template, enginetest.Only[*appsv1.StatefulSet](t, seen[1]).Spec.Template, "scaling restarts no broker")
}

func TestKafkasMistakesNameTheirField(t *testing.T) {
	for spec, want := range map[string]string{
		`kafkaPort: 9093`: "spec.kafkaPort", `image: "kafka:3.9.0"`: "spec.image", `autoscaling: {enabled: true, maxReplicas: 4}`: "spec.resources.requests.cpu",
		`env: [{name: KAFKA_SUPER_USERS}]`: "spec.env[0]", `env: [{name: KAFKA_MIN_INSYNC_REPLICAS, value: many}]`: "spec.env[0].value",
		`env: [{name: KAFKA_LOG4J_LOGGERS, value: kafka.controller}]`: "spec.env[0].value", `env: [{name: KAFKA_JMX_PORT, value: jmx}]`: "spec.env[0].value",
	} {
		_, err := enginetest.Build(t, `engine: Kafka, `+spec, kafkaPolicy(t))
		require.ErrorContains(t, err, want)
	}
	claim := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: v1, kind: PersistentVolumeClaim,
  metadata: {namespace: shop, name: data-orders-0, annotations: {kingpost.io/engine: Kafka}}}`), claim))
	_, err := enginetest.Build(t, `engine: Streamline`, access.Policy{}, claim)
	assert.ErrorContains(t, err, "has the records of the engine Kafka")
}

// After a change to this file, every Kafka cluster has a restart pending at the upgrade that brings it.
func TestAnUpgradeKeepsKafkasPod(t *testing.T) {
	policy := kafkaPolicy(t)
	policy.Authentication, policy.CertificatePort, policy.Accounts = true, 9093, []access.Account{{Name: "app", Method: access.Plain, Password: []byte(`p"\`)}}
	policy.TLS = &access.TLS{Server: policy.Peers.Identity, Mutual: true, ClientAuthorities: policy.Peers.Trusted}
	built, err := enginetest.Build(t, `engine: Kafka, image: example.test/kafka, rackAwareness: {enabled: true}`, policy)
	require.NoError(t, err)

	// The keys are new in each run, and so are the hashes that cover them.
	keys := regexp.MustCompile(`-----BEGIN.*-----|LS0tLS1[^"]*`)
	files, pod := enginetest.Only[*corev1.Secret](t, built).Data, &enginetest.Only[*appsv1.StatefulSet](t, built).Spec.Template
	for name := range files {
		files[name] = keys.ReplaceAll(files[name], []byte("PEM"))
	}
	pod.Annotations[streamlinev1.ConfigAnnotation], pod.Annotations[common.TemplateAnnotation] = "", ""
	for _, volume := range pod.Spec.Volumes {
		if volume.Secret != nil {
			volume.Secret.SecretName = ""
		}
	}
	enginetest.ExpectPod(t, built, "testdata/pod.yaml")
}

func TestKafkaKeepsItsDefaultImageThroughARestore(t *testing.T) {
	built, err := enginetest.Build(t, `engine: Kafka, replicas: 1`, kafkaPolicy(t))
	require.NoError(t, err)
	claim, ran := enginetest.Only[*corev1.PersistentVolumeClaim](t, built), enginetest.Only[*appsv1.StatefulSet](t, built).Spec.Template.Spec.Containers[0].Image
	assert.Equal(t, ran, claim.Annotations[streamlinev1.DefaultImageAnnotation])

	claim.Annotations[streamlinev1.DefaultImageAnnotation] = "older-default"
	restored := &streamlinev1.StreamlineCluster{Spec: streamlinev1.StreamlineClusterSpec{Engine: streamlinev1.EngineKafka}}
	restored.Status.DefaultImage = ran
	claims := resources.Claims{Cluster: restored, Finder: lookuptest.Objects{}, Owned: map[int32]*corev1.PersistentVolumeClaim{1: claim}}
	assert.Equal(t, "older-default", enginechoice.RecallImage(restored, claims).Image)
}

func TestEachVariableIsASettingOrAnOptionOrIsNamed(t *testing.T) {
	built, err := enginetest.Build(t, `env: [{name: KAFKA_JMX_PORT, value: "9999"}, {name: KAFKA_GC_LOG_OPTS, value: -Xlog:gc},
  {name: KAFKA_LOG4J_LOGGERS, value: "a.b=DEBUG, c=warn"}, {name: KAFKA_NUM_IO_THREADS, value: $(KAFKA_CORES)}, {name: KAFKA_CORES},
  {name: KAFKA_NUM_IO_THREAD, value: "2"}, {name: KAFKA_TOOLS_LOG4J_LOGLEVEL, value: WARN}], engine: Kafka`, kafkaPolicy(t))
	require.NoError(t, err)
	args := enginetest.Only[*appsv1.StatefulSet](t, built).Spec.Template.Spec.Containers[0].Args
	assert.Contains(t, args, "num.io.threads=$(KAFKA_NUM_IO_THREADS)")
	assert.NotRegexp(t, "jmx|log4j|gc.log", strings.Join(args, " "))
	require.Len(t, built.IdleSettings, 2)
	assert.Contains(t, built.IdleSettings[0], "spec.env[5]: KAFKA_NUM_IO_THREAD gives the setting num.io.thread, which Kafka 4.3 does not have")
	assert.Contains(t, built.IdleSettings[1], "spec.env[6]: KAFKA_TOOLS_LOG4J_LOGLEVEL is for the official image's scripts")
}

func TestKafkasPortsAdmitOthersOnlyWithALogin(t *testing.T) {
	admitted := func(built resources.Result) map[int]string {
		words := map[int]string{}
		for _, rule := range enginetest.Only[*networkingv1.NetworkPolicy](t, built).Spec.Ingress {
			for _, port := range rule.Ports {
				words[port.Port.IntValue()] = netpolicy.Describe(rule.From)
			}
		}
		return words
	}
	const controllers = " and pods with app.kubernetes.io/name=kingpost in the namespace home"
	policy := kafkaPolicy(t)
	built, err := enginetest.Build(t, `engine: Kafka`, policy)
	require.NoError(t, err)
	assert.Equal(t, "this namespace"+controllers, admitted(built)[9092])
	assert.Equal(t, admitted(built)[9095]+controllers, admitted(built)[19092])
	var published []int32
	for _, port := range apply.Find[*corev1.Service](apply.Result{Live: built.Objects})[1].Spec.Ports {
		published = append(published, port.Port)
	}
	assert.Equal(t, []int32{9092, 19092, 9095}, published, "on the headless Service")

	policy.Authentication = true
	built, err = enginetest.Build(t, `engine: Kafka`, policy)
	require.NoError(t, err)
	assert.Equal(t, "anywhere", admitted(built)[9092])
	built, err = enginetest.Build(t, `engine: Kafka, networkPolicy: {from: [{namespaceSelector: {matchLabels: {kafka: "yes"}}}]}`, policy)
	require.NoError(t, err)
	assert.Equal(t, "namespaces with kafka=yes"+controllers, admitted(built)[9092])
}
