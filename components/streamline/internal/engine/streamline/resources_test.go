package streamline_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/resources"
)

func build(t *testing.T, spec string, policy access.Policy, existing ...*unstructured.Unstructured) (resources.Result, error) {
	return enginetest.Build(t, `engine: Streamline, `+spec, policy, existing...)
}

func TestEveryFieldTakesEffect(t *testing.T) {
	usual, err := build(t, ``, access.Policy{})
	require.NoError(t, err)
	// Two act through the policy, the API server allows two only their one harmless value, and the rest are for Kafka.
	covered := []string{"tls", "authentication", "raftPort", "replication", "engine", "autoscaling", "metadataVersion", "rebalance", "tenants", "listeners", "controllers"}
	seen := []resources.Result{usual}
	for _, spec := range []string{
		`replicas: 2`, `image: other`, `imagePullPolicy: Never`, `storage: {size: 1Gi}`, `storage: {storageClassName: fast}`, `storage: {accessModes: [ReadWriteOncePod]}`,
		`resources: {requests: {cpu: 1}}`, `resources: {limits: {cpu: 1}}`, `sidecar: {resources: {limits: {cpu: 1}}}`, `autoCreateTopics: false`, `kafkaPort: 2000`, `httpPort: 2000`,
		`env: [{name: A, value: b}]`, `env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]`, `env: [{name: RUST_LOG, value: trace}]`, `logLevel: warn`,
		`metricsEnabled: false`, `nodeSelector: {a: b}`, `tolerations: [{key: a}]`, `podAntiAffinity: false`, `rackAwareness: {enabled: true}`,
		`rackAwareness: {enabled: true, topologyKey: rack}`, `serviceAccountName: a`, `updateStrategy: {type: OnDelete}`,
		`networkPolicy: {enabled: false}`, `networkPolicy: {from: [{namespaceSelector: {}}]}`, `podLabels: {a: b}`, `podAnnotations: {a: b}`,
		`podSecurityContext: {fsGroup: 7}`, `affinity: {nodeAffinity: {}}`, `topologySpreadConstraints: [{maxSkew: 2}]`, `priorityClassName: high`,
	} {
		built, err := build(t, spec, access.Policy{})
		require.NoError(t, err)
		assert.NotContains(t, seen, built, spec)
		field, _, _ := strings.Cut(spec, ":")
		seen, covered = append(seen, built), append(covered, field)
	}
	for field := range reflect.TypeFor[streamlinev1.StreamlineClusterSpec]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		assert.Contains(t, covered, name)
	}
}

func TestMistakesNameTheirField(t *testing.T) {
	for spec, want := range map[string]string{
		`kafkaPort: 9404`: "spec.kafkaPort", `kafkaPort: 9094`: "spec.kafkaPort", `httpPort: 19092`: "spec.httpPort",
		`podAnnotations: {kingpost.io/config: x}`: "spec.podAnnotations", `podLabels: {controller-revision-hash: x}`: "spec.podLabels",
		`env: [{name: A}, {name: STREAMLINE_AUTH_ALLOW_ANONYMOUS, value: "true"}]`: "spec.env[1]",
		`env: [{name: A, valueFrom: {configMapKeyRef: {name: absent, key: k}}}]`:   "spec.env[0].valueFrom.configMapKeyRef",
	} {
		_, err := build(t, spec, access.Policy{})
		assert.ErrorContains(t, err, want)
	}
}

// After a change to this file, every Streamline cluster has a restart pending at the upgrade that brings it.
func TestAnUpgradeKeepsThePod(t *testing.T) {
	keys := access.Keys{Salt: []byte("s"), Stored: []byte("t"), Server: []byte("v")}
	pair := pki.Pair{Certificate: []byte("c"), Key: []byte("k")}
	built, err := build(t, `authentication: {enabled: true}, image: example.test/broker`, access.Policy{
		Port: 9092, Authentication: true, TLS: &access.TLS{Server: pair, Authorities: []byte("a"), Mutual: true, ClientAuthorities: []byte("b")},
		Admin: access.Login{Name: access.AdminUser, Method: access.Scram512, Password: []byte("p"), Identity: pair},
		Accounts: []access.Account{{
			Name: "app", Method: access.Certificate, Keys: keys, ProxyPassword: "x", Pin: "y", Quotas: access.Quotas{Produce: 1, Consume: 2, Requests: 3, Connections: 4},
			Rules: []access.Rule{{Resource: "topic", Name: "t", Prefixed: true, Operation: "read", Deny: true}},
		}},
	})
	require.NoError(t, err)
	enginetest.ExpectPod(t, built, "testdata/pod.yaml")
}

func TestOpenShiftChoosesTheUser(t *testing.T) {
	namespace := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {openshift.io/sa.scc.uid-range: 5000/10}}}`), namespace))
	built, err := build(t, ``, access.Policy{}, namespace)
	require.NoError(t, err)
	security := enginetest.Only[*appsv1.StatefulSet](t, built).Spec.Template.Spec.SecurityContext
	assert.Equal(t, []*int64{nil, nil, nil}, []*int64{security.RunAsUser, security.RunAsGroup, security.FSGroup})
}

func TestAnEditedSecretIsNoPolicy(t *testing.T) {
	built, err := build(t, ``, access.Policy{Port: 1})
	require.NoError(t, err)
	secret := enginetest.Only[*corev1.Secret](t, built)
	assert.Equal(t, &access.Policy{Port: 1}, resources.PolicyIn(secret))
	secret.Data["policy.json"] = []byte(`{"port":2}`)
	assert.Nil(t, resources.PolicyIn(secret))
}
