package resources

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func draw(t *testing.T, spec string, policy access.Policy, around ...*unstructured.Unstructured) (Plan, error) {
	c := &streamlinev1.StreamlineCluster{}
	c.Namespace, c.Name = "shop", "orders"
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+spec+"}"), &c.Spec))
	c.Spec.Engine = cmp.Or(c.Spec.Engine, streamlinev1.EngineStreamline)
	s := Surroundings{Site: withStreamline("example.test/streamline"), Finder: lookuptest.Objects(around), Policy: &policy, Kingpost: "example.test/kingpost:1"}
	s.Site.Namespace = "home"
	if state := s.Choose(c); !state.IsReady() {
		return Plan{}, errors.New(state.Message)
	}
	brokers, _ := engine.Of(c).Brokers(c.Spec.Replicas)
	s.Quorum = Quorum{Size: planner.Size{Target: brokers, Pods: brokers}}
	plan, err := Draw(c, s)
	for _, set := range apply.Find[*appsv1.StatefulSet](apply.Result{Live: plan.Objects}) {
		delete(set.Annotations, SpecAnnotation) // It differs for any spec, whether or not that has an effect.
	}
	return plan, err
}

func withStreamline(image string) clusterconfig.Config {
	return clusterconfig.Config{Replacements: map[string]string{"RELATED_IMAGE_STREAMLINE": image}}
}

func only[T client.Object](t *testing.T, plan Plan) T {
	found := apply.Find[T](apply.Result{Live: plan.Objects})
	require.Len(t, found, 1)
	return found[0]
}

func TestEveryFieldTakesEffect(t *testing.T) {
	usual, err := draw(t, ``, access.Policy{})
	require.NoError(t, err)
	// Two act through the policy, the API server allows two only their one harmless value, and the rest are for Kafka.
	covered := []string{"tls", "authentication", "raftPort", "replication", "engine", "autoscaling", "metadataVersion", "rebalance"}
	seen := []Plan{usual}
	for _, spec := range []string{
		`replicas: 2`, `image: other`, `imagePullPolicy: Never`, `storage: {size: 1Gi}`, `storage: {storageClassName: fast}`, `storage: {accessModes: [ReadWriteOncePod]}`,
		`resources: {requests: {cpu: 1}}`, `resources: {limits: {cpu: 1}}`, `sidecar: {resources: {limits: {cpu: 1}}}`, `autoCreateTopics: false`, `kafkaPort: 2000`, `httpPort: 2000`,
		`env: [{name: A, value: b}]`, `env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]`, `env: [{name: RUST_LOG, value: trace}]`, `logLevel: warn`,
		`metricsEnabled: false`, `nodeSelector: {a: b}`, `tolerations: [{key: a}]`, `podAntiAffinity: false`, `rackAwareness: {enabled: true}`,
		`rackAwareness: {enabled: true, topologyKey: rack}`, `serviceAccountName: a`, `updateStrategy: {type: OnDelete}`,
		`networkPolicy: {enabled: false}`, `networkPolicy: {from: [{namespaceSelector: {}}]}`, `podLabels: {a: b}`, `podAnnotations: {a: b}`,
		`podSecurityContext: {fsGroup: 7}`, `affinity: {nodeAffinity: {}}`, `topologySpreadConstraints: [{maxSkew: 2}]`, `priorityClassName: high`,
	} {
		plan, err := draw(t, spec, access.Policy{})
		require.NoError(t, err)
		assert.NotContains(t, seen, plan, spec)
		field, _, _ := strings.Cut(spec, ":")
		seen, covered = append(seen, plan), append(covered, field)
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
		_, err := draw(t, spec, access.Policy{})
		assert.ErrorContains(t, err, want)
	}
}

// After a change to this file, every Streamline cluster has a restart pending at the upgrade that brings it.
func TestAnUpgradeKeepsThePod(t *testing.T) {
	keys := access.Keys{Salt: []byte("s"), Stored: []byte("t"), Server: []byte("v")}
	pair := pki.Pair{Certificate: []byte("c"), Key: []byte("k")}
	plan, err := draw(t, `authentication: {enabled: true}, image: example.test/broker`, access.Policy{
		Port: 9092, Authentication: true, TLS: &access.TLS{Server: pair, Authorities: []byte("a"), Mutual: true, ClientAuthorities: []byte("b")},
		Admin: access.Login{Name: access.Admin, Method: access.Scram512, Password: []byte("p"), Identity: pair},
		Accounts: []access.Account{{
			Name: "app", Method: access.Certificate, Keys: keys, Proxy: "x", Pin: "y", Quotas: access.Quotas{Produce: 1, Consume: 2, Requests: 3, Connections: 4},
			Rules: []access.Rule{{Resource: "topic", Name: "t", Prefixed: true, Operation: "read", Deny: true}},
		}},
	})
	require.NoError(t, err)
	expectPod(t, plan, "testdata/pod.yaml")
}

func expectPod(t *testing.T, plan Plan, golden string) {
	files := map[string]string{}
	for name, content := range only[*corev1.Secret](t, plan).Data {
		files[name] = string(content)
	}
	got, err := yaml.Marshal(map[string]any{"files": files, "template": only[*appsv1.StatefulSet](t, plan).Spec.Template})
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile(golden, got, 0o644))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}

func TestOpenShiftChoosesTheUser(t *testing.T) {
	namespace := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {openshift.io/sa.scc.uid-range: 5000/10}}}`), namespace))
	plan, err := draw(t, ``, access.Policy{}, namespace)
	require.NoError(t, err)
	security := only[*appsv1.StatefulSet](t, plan).Spec.Template.Spec.SecurityContext
	assert.Equal(t, []*int64{nil, nil, nil}, []*int64{security.RunAsUser, security.RunAsGroup, security.FSGroup})
}

func TestAnEditedSecretIsNoPolicy(t *testing.T) {
	plan, err := draw(t, ``, access.Policy{Port: 1})
	require.NoError(t, err)
	secret := only[*corev1.Secret](t, plan)
	assert.Equal(t, &access.Policy{Port: 1}, PolicyIn(secret))
	secret.Data["policy.json"] = []byte(`{"port":2}`)
	assert.Nil(t, PolicyIn(secret))
}
