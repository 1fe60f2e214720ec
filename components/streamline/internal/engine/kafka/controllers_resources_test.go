package kafka_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
)

const withControllers = `engine: Kafka, controllers: {replicas: 3, resources: {}, storage: {size: 5Gi}}, `

func mustBuild(t *testing.T, spec string, policy access.Policy) resources.Result {
	built, err := enginetest.Build(t, spec, policy)
	require.NoError(t, err, spec)
	return built
}

func all[T client.Object](built resources.Result) []T {
	return apply.Find[T](apply.Result{Live: built.Objects})
}

func TestEachSelectorMatchesOnlyItsOwnPods(t *testing.T) {
	built := mustBuild(t, withControllers, kafkaPolicy(t))
	selectors := map[string]map[string]string{}
	for _, obj := range built.Objects {
		key := fmt.Sprintf("%T %s", obj, obj.GetName())
		switch obj := obj.(type) {
		case *corev1.Service:
			selectors[key] = obj.Spec.Selector
		case *networkingv1.NetworkPolicy:
			selectors[key] = obj.Spec.PodSelector.MatchLabels
		case *policyv1.PodDisruptionBudget:
			selectors[key] = obj.Spec.Selector.MatchLabels
		case *appsv1.StatefulSet:
			selectors[key] = obj.Spec.Selector.MatchLabels
			apart := obj.Spec.Template.Spec.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
			selectors[key+" anti-affinity"] = apart[0].PodAffinityTerm.LabelSelector.MatchLabels
		}
	}
	matching := func(set *appsv1.StatefulSet) (keys []string) {
		for key, selector := range selectors {
			if labels.SelectorFromSet(selector).Matches(labels.Set(set.Spec.Template.Labels)) {
				keys = append(keys, key)
			}
		}
		return keys
	}
	assert.ElementsMatch(t, []string{
		"*v1.Service orders-controller-headless", "*v1.NetworkPolicy orders-controller", "*v1.PodDisruptionBudget orders-controller",
		"*v1.StatefulSet orders-controller", "*v1.StatefulSet orders-controller anti-affinity",
	}, matching(built.Controllers.StatefulSet))
	assert.Len(t, matching(built.StatefulSet), len(selectors)-5)

	claims := all[*corev1.PersistentVolumeClaim](*built.Controllers)
	require.Len(t, claims, 3)
	assert.Equal(t, "data-orders-controller-2", claims[2].Name)
	assert.Equal(t, "5Gi", claims[2].Spec.Resources.Requests.Storage().String())
	zones := built.Controllers.StatefulSet.Spec.Template.Spec.TopologySpreadConstraints
	require.Len(t, zones, 1)
	assert.Equal(t, built.Controllers.StatefulSet.Spec.Selector, zones[0].LabelSelector)
}

func TestWhatRestartsTheControllers(t *testing.T) {
	policy := kafkaPolicy(t)
	before := mustBuild(t, withControllers, policy)
	expect := func(built resources.Result, restarts bool, change string) {
		t.Helper()
		was, is := before.Controllers.StatefulSet, built.Controllers.StatefulSet
		assert.Equal(t, restarts, !assert.ObjectsAreEqual(was.Spec.Template, is.Spec.Template), change)
		assert.Equal(t, restarts, !assert.ObjectsAreEqual(was.Annotations, is.Annotations), "%s ends a hold", change)
	}
	for change, restarts := range map[string]bool{
		`image: other`: true, `imagePullPolicy: Never`: true, `logLevel: warn`: true, `nodeSelector: {a: b}`: true, `tolerations: [{key: a}]`: true,
		`podSecurityContext: {runAsUser: 5}`: true, `serviceAccountName: a`: true, `priorityClassName: a`: true, `podLabels: {a: b}`: true,
		`podAntiAffinity: false`: true, `rackAwareness: {enabled: true}`: true, `env: [{name: KAFKA_NUM_PARTITIONS, value: "2"}]`: true, `replicas: 2`: true,

		`replicas: 5`: false, `kafkaPort: 2000`: false, `resources: {limits: {memory: 9Gi}}`: false, `storage: {size: 1Ti}`: false,
		`env: [{name: KAFKA_HEAP_OPTS, value: -Xmx6g}]`: false, `authentication: {enabled: true}, tls: {enabled: true}`: false,
	} {
		expect(mustBuild(t, withControllers+change, policy), restarts, change)
	}

	forClients := policy
	forClients.Authentication, forClients.TLS = true, &access.TLS{Server: kafkaPolicy(t).Peers.Identity}
	forClients.Accounts = []access.Account{{Name: "app", Method: access.Plain, Password: []byte("secret")}}
	expect(mustBuild(t, withControllers, forClients), false, "a PLAIN user and a certificate for clients")
	assert.NotEqual(t, before.Controllers.ConfigSecret.Name, mustBuild(t, withControllers, kafkaPolicy(t)).Controllers.ConfigSecret.Name)

	larger := mustBuild(t, `engine: Kafka, controllers: {resources: {limits: {memory: 2Gi}}, storage: {size: 5Gi}}`, policy)
	expect(larger, true, "controllers.resources")
	assert.Equal(t, before.StatefulSet, larger.StatefulSet)
}

func TestClaimsOfAnotherLayoutAreRefused(t *testing.T) {
	const combined, five = `engine: Kafka`, `engine: Kafka, controllers: {replicas: 5}`
	policy := kafkaPolicy(t)
	for wrote, remedy := range map[string]string{
		combined: "again without spec.controllers", withControllers: "spec.controllers.replicas: 3", five: "spec.controllers.replicas: 5",
	} {
		for _, claim := range all[*corev1.PersistentVolumeClaim](mustBuild(t, wrote, policy))[:3] {
			claim.APIVersion, claim.Kind = "v1", "PersistentVolumeClaim"
			content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(claim)
			require.NoError(t, err)
			for _, asked := range []string{combined, withControllers, five} {
				_, err := enginetest.Build(t, "replicas: 1, "+asked, policy, &unstructured.Unstructured{Object: content})
				if asked == wrote {
					require.NoError(t, err)
				} else {
					require.ErrorContains(t, err, "spec.controllers: the claim "+claim.Name)
					require.ErrorContains(t, err, remedy)
				}
			}
		}
	}

	_, err := enginetest.Build(t, combined, policy, enginetest.Parse[unstructured.Unstructured](t, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata:
  {namespace: shop, name: data-orders-controller-1, annotations: {kingpost.io/engine: Kafka, kingpost.io/controllers: "3"}}}`))
	assert.ErrorContains(t, err, "data-orders-controller-1", "the brokers' claims are gone")
}
