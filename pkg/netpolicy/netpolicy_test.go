package netpolicy

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
)

func parsePeers(t *testing.T, text string) Peers {
	t.Helper()
	var peers Peers
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &peers))
	return peers
}

func TestWhoMayReadMetrics(t *testing.T) {
	const byPod = `[{podSelector: {matchLabels: {app: prometheus}}}]`
	prometheus := labels.Set{"app": "prometheus"}
	for name, c := range map[string]struct {
		from, namespace      string
		namespaceLabels, pod labels.Set
		want                 bool
	}{
		"by default, Kingpost's namespace":         {namespace: "kingpost-system", want: true},
		"by default, monitoring":                   {namespace: "monitoring", want: true},
		"by default, OpenShift's monitoring":       {namespace: "openshift-user-workload-monitoring", want: true},
		"by default, a labelled namespace":         {namespace: "team", namespaceLabels: labels.Set{"metrics": "enabled"}, want: true},
		"by default, no other namespace":           {namespace: "team"},
		"a list replaces the default":              {from: byPod, namespace: "monitoring", pod: prometheus},
		"a pod selector means Kingpost's pods":     {from: byPod, namespace: "kingpost-system", pod: prometheus, want: true},
		"a pod selector admits no other pod":       {from: byPod, namespace: "kingpost-system"},
		"an empty namespace selector admits all":   {from: `[{namespaceSelector: {}}]`, namespace: "team", want: true},
		"an address range is not known to match":   {from: `[{ipBlock: {cidr: 0.0.0.0/0}}]`, namespace: "team"},
		"an invalid selector matches no namespace": {from: `[{namespaceSelector: {matchExpressions: [{key: a, operator: Near}]}}]`, namespace: "team"},
	} {
		from := parsePeers(t, c.from)
		namespace := labels.Merge(c.namespaceLabels, labels.Set{corev1.LabelMetadataName: c.namespace})
		assert.Equal(t, c.want, Admits(Scrapers(from, "kingpost-system"), namespace, c.pod), name)
		assert.Equal(t, parsePeers(t, c.from), from, "Scrapers changed its input")
	}
}

func TestATenantsPodCannotPassForAController(t *testing.T) {
	peers, pod := Controllers("kingpost-system"), labels.Set{"app.kubernetes.io/name": "kingpost"}
	assert.True(t, Admits(peers, labels.Set{corev1.LabelMetadataName: "kingpost-system"}, pod))
	assert.False(t, Admits(peers, labels.Set{corev1.LabelMetadataName: "team"}, pod))
}

func TestPortsWithTheSameAccessShareARule(t *testing.T) {
	ports := Ports{{Number: 1, From: OwnNamespace()}, {Number: 2}, {Number: 3, From: OwnNamespace()}, {Number: 4, From: OwnNamespace(), RequiresLogin: true}}
	extra := parsePeers(t, `[{ipBlock: {cidr: 10.0.0.0/8}}]`)
	encoded, err := json.Marshal(Policy(metav1.ObjectMeta{Name: "chat"}, labels.Set{"app": "chat"}, ports.Rules(extra)...).Spec)
	require.NoError(t, err)
	assert.YAMLEq(t, `
podSelector: {matchLabels: {app: chat}}
policyTypes: [Ingress]
ingress:
  - {ports: [{port: 1, protocol: TCP}, {port: 3, protocol: TCP}], from: [{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8}}]}
  - {ports: [{port: 2, protocol: TCP}]}
  - {ports: [{port: 4, protocol: TCP}], from: [{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8}}]}`, string(encoded))
}

func TestCheckNamesTheInvalidPeer(t *testing.T) {
	require.NoError(t, Check("spec.from", parsePeers(t, `[{podSelector: {}, namespaceSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]`)))
	for peers, want := range map[string]string{
		`[{podSelector: {}}, {}]`:                                         "spec.from[1]: give either an ipBlock",
		`[{podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}]`:                "spec.from[0]: give either an ipBlock",
		`[{podSelector: {matchExpressions: [{key: a, operator: Near}]}}]`: `"Near" is not a valid`,
		`[{ipBlock: {cidr: 10.0.0.1}}]`:                                   `ipBlock.cidr: "10.0.0.1" is not a range`,
		`[{ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/8]}}]`:           `"10.0.0.0/8" is not a part of 10.0.0.0/8`,
		`[{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/16]}}]`:          `"11.0.0.0/16" is not a part of 10.0.0.0/8`,
	} {
		assert.ErrorContains(t, Check("spec.from", parsePeers(t, peers)), want)
	}
}

func TestDescribe(t *testing.T) {
	for peers, want := range map[string]string{
		`[]`: "anywhere",
		`[{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8}}]`:                                                            "this namespace and the addresses 10.0.0.0/8",
		`[{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]`:                                                        "a part of the addresses 10.0.0.0/8",
		`[{namespaceSelector: {}, podSelector: {matchLabels: {a: b}}}]`:                                                 "pods with a=b in any namespace",
		`[{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: a}}}]`:                                        "the namespace a",
		`[{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: a, b: c}}}]`:                                  "namespaces with b=c,kubernetes.io/metadata.name=a",
		`[{namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [a, b]}]}}]`: "the namespaces a, b",
		`[{namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [a]}]}}]`: "namespaces with kubernetes.io/metadata.name notin (a)",
	} {
		assert.Equal(t, want, Describe(parsePeers(t, peers)))
	}
}

func TestAPortIsExposedIfEveryNamespaceCanReachItWithNoLogin(t *testing.T) {
	for name, c := range map[string]struct {
		from            string
		login, noPolicy bool
		exposed         bool
		message         string
	}{
		"its own namespace":      {from: `[{podSelector: {}}]`, message: "with no login from this namespace"},
		"no peers":               {exposed: true, message: "with no login from anywhere"},
		"no peers, with a login": {login: true, message: "with a login from anywhere"},
		"no policy":              {from: `[{podSelector: {}}]`, noPolicy: true, exposed: true, message: "with no login from anywhere"},
		"every address":          {from: `[{ipBlock: {cidr: "::/0"}}]`, exposed: true, message: "with no login from the addresses ::/0"},
		"a label that any tenant can set": {
			from: `[{namespaceSelector: {}, podSelector: {matchLabels: {a: b}}}]`, exposed: true, message: "with no login from pods with a=b in any namespace",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var status common.Status
			Ports{{Name: "kafka", Number: 9092, From: parsePeers(t, c.from), RequiresLogin: c.login}}.SetExposed(&status, 1, !c.noPolicy, !c.noPolicy)
			require.Len(t, status.Conditions, 1)
			got := status.Conditions[0]
			want := []string{"Exposed", "False", "Restricted"}
			if c.exposed {
				want = []string{"Exposed", "True", "OpenWithNoLogin"}
			}
			assert.Equal(t, want, []string{got.Type, string(got.Status), got.Reason})
			assert.Equal(t, "port 9092 (kafka) can be reached "+c.message, got.Message)
		})
	}
}

func TestExposedIsUnknownUntilThePolicyIsApplied(t *testing.T) {
	ports := Ports{{Name: "http", Number: 80, From: OwnNamespace()}}
	var status common.Status
	InitExposed(&status, 1)
	assert.Equal(t, metav1.ConditionUnknown, status.Conditions[0].Status)

	ports.SetExposed(&status, 2, true, true)
	InitExposed(&status, 3)
	assert.Equal(t, metav1.ConditionFalse, status.Conditions[0].Status, "a refused spec leaves the policy as it was")

	ports.SetExposed(&status, 4, true, false)
	assert.Equal(t, metav1.ConditionUnknown, status.Conditions[0].Status)
	assert.Equal(t, common.ReasonPolicyNotApplied, status.Conditions[0].Reason)
}

func TestTheUpgradeNoteQuotesAPolicyForTheLimitedPorts(t *testing.T) {
	owner, pods := &metav1.ObjectMeta{Namespace: "team", Name: "chat"}, labels.Set{"app": "chat"}
	open := Port{Name: "open", Number: 1}
	assert.Empty(t, Ports{open}.UpgradeNote(owner, pods))

	note := Ports{open, {Name: "http", Number: 80, From: OwnNamespace()}}.UpgradeNote(owner, pods)
	warning, quoted, _ := strings.Cut(note, ": ")
	assert.Contains(t, warning, "port 80 (http) will admit only its own namespace")
	var policy networkingv1.NetworkPolicy
	require.NoError(t, json.Unmarshal([]byte(quoted), &policy))
	assert.Equal(t, metav1.ObjectMeta{Namespace: "team", Name: "chat-clients"}, policy.ObjectMeta)
	assert.Equal(t, Ports{{Number: 80, From: Peers{{NamespaceSelector: namespaceNamed("CLIENT-NAMESPACE")}}}}.Rules(nil), policy.Spec.Ingress)
}
