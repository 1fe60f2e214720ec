package router

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

func TestWarningsForAnEditOfARouter(t *testing.T) {
	const (
		absent    = "absent"
		twoModels = "vllmEndpoints: [{name: a, model: a, loras: [{name: sql}]}, {name: b, model: b}], "
		ingress   = "ingress: {enabled: true, hosts: [{host: chat.test, paths: [{path: /}]}]}"
	)
	parse := func(spec string) *routerv1.SemanticRouter {
		if spec == absent {
			return nil
		}
		r := &routerv1.SemanticRouter{}
		require.NoError(t, yaml.UnmarshalStrict([]byte("{metadata: {name: chat}, spec: {"+spec+"}}"), r), spec)
		return r
	}
	for _, c := range []struct{ before, after, want string }{
		{"", absent, "CutsClientsOff stops the router"},
		{"", "replicas: 0", "CutsClientsOff spec.replicas: stops the router"},
		{twoModels, "vllmEndpoints: [{name: b, model: b}]", "CutsClientsOff spec.vllmEndpoints: no endpoint is left for a, sql"},
		{"", "clients: [{name: web}]", "CutsClientsOff spec.clients: requests without a key are refused"},
		{"clients: [{name: web}]", "", "OpensPort spec.clients: the router takes requests without a key"},
		{"clients: [{name: web}, {name: job}]", "clients: [{name: web}]", "CutsClientsOff spec.clients[job]: the key in the Secret chat-client-job is no longer accepted"},
		{twoModels + "clients: [{name: web}]", twoModels + "clients: [{name: web, models: [a]}]", "CutsClientsOff spec.clients[web].models: the client may no longer use b"},
		{absent, ingress, "OpensPort spec.ingress: the router can be reached with no key through an Ingress at chat.test/"},
		{ingress, "", "CutsClientsOff spec.ingress: the router can no longer be reached through an Ingress at chat.test/"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {type: NodePort}", "OpensPort spec.service.type: the router can be reached with a client's key through a Service of the type NodePort"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {api: {}}", "OpensPort spec.service.api: the router can be reached with no key through port 8080"},
		{"clients: [{name: web}]", "clients: [{name: web}], service: {grpc: {port: 50051}}", "OpensPort spec.service.grpc: the router can be reached with no key through port 50051"},
		{"", "service: {grpc: {port: 50052}}", "CutsClientsOff spec.service.grpc: the router can no longer be reached through port 50051"},
		{absent, "clients: [{name: web}], service: {grpc: {port: 50051}}", "OpensPort spec.service.grpc: the router can be reached with no key through port 50051"},
		{"", "service: {http: {port: 80}}", "CutsClientsOff spec.service.http: the router can no longer be reached through port 8801"},
		{"", "gateway: {existingRef: {name: edge}}", "OpensPort spec.gateway: the router can be reached with no key through the Gateway edge"},
		{"", "openshift: {routes: {enabled: true}}", "OpensPort spec.openshift.routes: the router can be reached with no key through a Route at a generated host name"},
		{absent, "networkPolicy: {enabled: false}", "OpensPort spec.networkPolicy.enabled: every port of the pods can be reached from anywhere"},

		{absent, twoModels + "clients: [{name: web}]", ""},
		{"replicas: 3", "replicas: 2, env: [{name: A}], service: {type: ClusterIP, http: {port: 8801}, grpc: {port: 50051}}", ""},
		{"vllmEndpoints: [{name: old, model: b}]", twoModels, ""},
		{"clients: [{name: web, models: [a]}]", "clients: [{name: web, limits: {tokensPerDay: 9}}, {name: job}]", ""},
		{"clients: [{name: web}]", "clients: [{name: site, keySecretRef: {name: chat-client-web, key: key}}]", ""},
		{twoModels + "clients: [{name: web, models: [sql]}]", twoModels + "clients: [{name: web, models: [a]}]", ""},
		{ingress, strings.Replace(ingress, "true,", "true, annotations: {a: b},", 1), ""},
		{"", strings.Replace(ingress, "true", "false", 1), ""},
	} {
		var got []string
		edit := dryrun.Edit[routerv1.SemanticRouter]{Before: parse(c.before), After: parse(c.after)}
		warnOfRouter(edit, func(kind dryrun.WarningType, format string, args ...any) {
			got = append(got, string(kind)+" "+fmt.Sprintf(format, args...))
		})
		assert.Equal(t, c.want, strings.Join(got, "\n"), "%s -> %s", c.before, c.after)
	}
}
