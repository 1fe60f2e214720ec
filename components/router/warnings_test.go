package router

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

// testWarner has the Secrets and the pools that the routers name. A client's generated Secret has its own name as the
// key.
var testWarner = warner{
	secrets: func(name client.ObjectKey) dryrun.Edit[corev1.Secret] {
		keys := func(first, second string) *corev1.Secret {
			return &corev1.Secret{Data: map[string][]byte{"key": []byte(first), "key.secondary": []byte(second)}}
		}
		edit, isListed := map[string]dryrun.Edit[corev1.Secret]{
			"copy":     {After: keys("\ufeffchat-client-web\n", "")},
			"extended": {Before: keys("a", ""), After: keys("b", "a")},
			"replaced": {Before: keys("a", ""), After: keys("b", "")},
			"reduced":  {Before: keys("b", "a"), After: keys("b", "")},
		}[name.Name]
		if !isListed {
			edit.Before, edit.After = keys(name.Name, ""), keys(name.Name, "")
		}
		return edit
	},
	pools: func(name client.ObjectKey) dryrun.Edit[routerv1.IntelligentPool] {
		pool := func(adapters ...routerv1.PoolLoRA) *routerv1.IntelligentPool {
			return &routerv1.IntelligentPool{Spec: routerv1.IntelligentPoolSpec{Models: []routerv1.PoolModel{{Name: "a", LoRAs: adapters}}}}
		}
		withSQL := pool(routerv1.PoolLoRA{Name: "sql"})
		return map[string]dryrun.Edit[routerv1.IntelligentPool]{
			"same": {Before: withSQL, After: withSQL}, "reduced": {Before: withSQL, After: pool()}, "deleted": {Before: withSQL},
		}[name.Name]
	},
}

func TestWarningsForAnEditOfARouter(t *testing.T) {
	const (
		absent    = "absent"
		unchanged = "unchanged"
		modelA    = "vllmEndpoints: [{name: a, model: a}], "
		twoModels = "vllmEndpoints: [{name: a, model: a, loras: [{name: sql}]}, {name: b, model: b}], "
		card      = "config: {routing: {modelCards: [{name: a, description: A, loras: [{name: sql}]}]}}"
		losesSQL  = "CutsClientsOff no endpoint, model card or pool lists these adapters any more: sql"
		ingress   = "ingress: {enabled: true, hosts: [{host: chat.test, paths: [{path: /}]}]}"
		route     = "openshift: {routes: {enabled: true}}"
	)
	ingressWith := func(old, fields string) string { return strings.Replace(ingress, old, fields, 1) }
	webWith := func(secret string) string {
		return "clients: [{name: web, keySecretRef: {name: " + secret + ", key: key}}]"
	}
	parse := func(spec string) *routerv1.SemanticRouter {
		if spec == absent {
			return nil
		}
		r := &routerv1.SemanticRouter{}
		require.NoError(t, yaml.UnmarshalStrict([]byte("{metadata: {name: chat, namespace: shop}, spec: {"+spec+"}}"), r), spec)
		return r
	}
	for _, c := range []struct{ before, after, want string }{
		{"", absent, "CutsClientsOff stops the router"},
		{"", "replicas: 0", "CutsClientsOff spec.replicas: stops the router"},
		{twoModels, "vllmEndpoints: [{name: b, model: b}]", "CutsClientsOff spec.vllmEndpoints: no endpoint is left for a, sql"},
		{"", "clients: [{name: web}]", "CutsClientsOff spec.clients: requests without a key are refused"},
		{"clients: [{name: web}]", "", "OpensPort spec.clients: the router takes requests without a key"},
		{"clients: [{name: web}, {name: job}]", "clients: [{name: web}]", "CutsClientsOff spec.clients[job]: a key that the Secret chat-client-job holds now is no longer accepted"},
		{twoModels + "clients: [{name: web}]", twoModels + "clients: [{name: web, models: [a]}]", "CutsClientsOff spec.clients[web].models: the client may no longer use b"},
		{absent, ingress, "OpensPort spec.ingress: the router can be reached with no key through an Ingress at chat.test/"},
		{ingress, "", "CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress at chat.test/"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {type: NodePort}", "OpensPort spec.service.type: the router can be reached with a client's key through a Service of the type NodePort"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {api: {}}", "OpensPort spec.service.api: the router can be reached with no key through port 8080"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {grpc: {port: 50051}}", "OpensPort spec.service.grpc: the router can be reached with no key through port 50051"},
		{"", "service: {grpc: {port: 50052}}", "CutsClientsOff spec.service.grpc: the router can no longer be reached through port 50051"},
		{absent, "clients: [{name: web}], service: {grpc: {port: 50051}}", "OpensPort spec.service.grpc: the router can be reached with no key through port 50051"},
		{"", "service: {http: {port: 80}}", "CutsClientsOff spec.service.http: the router can no longer be reached through port 8801"},
		{"", "gateway: {existingRef: {name: edge}}", "OpensPort spec.gateway: the router can be reached with no key through the Gateway shop/edge"},
		{"", "openshift: {routes: {enabled: true}}", "OpensPort spec.openshift.routes: the router can be reached with no key through a Route at a generated host name"},
		{absent, "networkPolicy: {enabled: false}", "OpensPort spec.networkPolicy.enabled: every port of the pods can be reached from anywhere"},
		{"", "envoy: {trustIdentityHeaders: true}", "OpensPort spec.envoy.trustIdentityHeaders: whoever reaches the router can name any user or group"},
		{"", "config: {response_cache: {}}", "CutsClientsOff spec.service.grpc: the router can no longer be reached through port 50051"},

		{modelA + "poolRef: reduced", unchanged, losesSQL},
		{modelA + "poolRef: same", modelA, losesSQL},
		{modelA + card, modelA, losesSQL},
		{modelA + "poolRef: same, clients: [{name: web, models: [a]}]", modelA + "poolRef: same, clients: [{name: web, models: [sql]}]", "CutsClientsOff spec.clients[web].models: the client may no longer use a"},
		{twoModels + "clients: [{name: web}]", twoModels + "clients: [{name: site, models: [a], keySecretRef: {name: chat-client-web, key: key}}]", "CutsClientsOff spec.clients[site].models: the client may no longer use b"},
		{webWith("replaced"), unchanged, "CutsClientsOff spec.clients[web]: a key that the Secret replaced holds now is no longer accepted"},
		{webWith("reduced"), unchanged, "CutsClientsOff spec.clients[web]: a key that the Secret reduced holds now is no longer accepted"},
		{"clients: [{name: web}]", webWith("other"), "CutsClientsOff spec.clients[web]: a key that the Secret chat-client-web holds now is no longer accepted"},

		{"service: {api: {}}, " + ingress, "service: {api: {}}, " + ingressWith("path: /", "servicePort: 8080"),
			"OpensPort spec.ingress: the router can be reached with no key through an Ingress at chat.test/ that leads to port 8080\n" +
				"CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress at chat.test/"},
		{ingressWith("true,", "true, className: inside,"), ingressWith("true,", "true, className: public,"),
			"OpensPort spec.ingress: the router can be reached with no key through an Ingress of the class public at chat.test/\n" +
				"CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress of the class inside at chat.test/"},
		{ingressWith("true,", `true, tls: [{hosts: ["*.test"]}],`), ingress,
			"OpensPort spec.ingress: the router can be reached with no key through an Ingress at chat.test/\n" +
				"CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress at https://chat.test/"},
		{ingress, ingressWith("path: /", "path: /v1"), "CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress at chat.test/"},
		{ingressWith("path: /", "pathType: Exact"), ingress, "OpensPort spec.ingress: the router can be reached with no key through an Ingress at chat.test/"},
		{"gateway: {existingRef: {name: edge, sectionName: inside}}", "gateway: {existingRef: {name: edge}}", "OpensPort spec.gateway: the router can be reached with no key through the Gateway shop/edge"},
		{"gateway: {existingRef: {name: edge}}", "gateway: {existingRef: {name: edge, namespace: public}}",
			"OpensPort spec.gateway: the router can be reached with no key through the Gateway public/edge\n" +
				"CutsClientsOff spec.gateway: the router can no longer be reached through the Gateway shop/edge"},
		{route, "openshift: {routes: {enabled: true, tls: {insecureEdgeTerminationPolicy: Allow}}}", "OpensPort spec.openshift.routes: the router can be reached with no key through plain HTTP on a Route at a generated host name"},
		{"service: {type: NodePort}", "service: {type: LoadBalancer}", "OpensPort spec.service.type: the router can be reached with no key through a Service of the type LoadBalancer"},

		{absent, twoModels + "clients: [{name: web}]", ""},
		{"replicas: 3", "replicas: 2, env: [{name: A}], service: {type: ClusterIP, http: {port: 8801}, grpc: {port: 50051}}", ""},
		{"vllmEndpoints: [{name: old, model: b}]", twoModels, ""},
		{"clients: [{name: web, models: [a]}]", "clients: [{name: web, limits: {tokensPerDay: 9}}, {name: job}]", ""},
		{"clients: [{name: web}]", "clients: [{name: site, keySecretRef: {name: chat-client-web, key: key}}]", ""},
		{twoModels + "clients: [{name: web, models: [sql]}]", twoModels + "clients: [{name: web, models: [a]}]", ""},
		{ingress, strings.Replace(ingress, "true,", "true, annotations: {a: b},", 1), ""},
		{"", strings.Replace(ingress, "true", "false", 1), ""},
		{"gateway: {existingRef: {name: edge}}", "gateway: {existingRef: {name: edge, namespace: shop}}", ""},
		{"clients: [{name: web}]", webWith("copy"), ""},
		{webWith("extended"), unchanged, ""},
		{twoModels + "poolRef: reduced", unchanged, ""},
		{"vllmEndpoints: [{name: b, model: b}], poolRef: reduced", unchanged, ""},
		{modelA + "poolRef: deleted", unchanged, ""},
		{modelA + card, modelA + "poolRef: same", ""},
	} {
		if c.after == unchanged {
			c.after = c.before
		}
		var got []string
		edit := dryrun.Edit[routerv1.SemanticRouter]{Before: parse(c.before), After: parse(c.after)}
		testWarner.warnOfRouter(edit, func(kind dryrun.WarningType, format string, args ...any) {
			got = append(got, string(kind)+" "+fmt.Sprintf(format, args...))
		})
		assert.Equal(t, c.want, strings.Join(got, "\n"), "%s -> %s", c.before, c.after)
	}
}
