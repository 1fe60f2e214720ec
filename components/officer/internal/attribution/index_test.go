package attribution

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func object(t *testing.T, kind, name, spec string) *Object {
	namespace, name, _ := strings.Cut(name, "/")
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: v1, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}`, kind, namespace, name, spec), obj))
	o, err := Describe(obj)
	require.NoError(t, err)
	return o
}

func ingress(t *testing.T, name, host string, paths ...string) *Object {
	return object(t, Ingress, name, fmt.Sprintf(`rules: [{host: %q, http: {paths: [{path: %s}]}}]`, host, strings.Join(paths, "}, {path: ")))
}

func route(t *testing.T, name, match string) *Object {
	return object(t, IngressRoute, name, fmt.Sprintf(`routes: [{match: %q}]`, match))
}

func indexOf(objects ...*Object) *Index {
	x := NewIndex()
	for _, o := range objects {
		x.Set(o.Ref, o, time.Time{})
	}
	return x
}

func owners(x *Index, router, entryPoint string) string {
	return strings.Trim(fmt.Sprint(x.Owners(router, entryPoint)), "[]")
}

func TestANamespaceNamedLikeAnEntryPointGetsNoOthersRequests(t *testing.T) {
	x := indexOf(ingress(t, "shop/front", "a.example.com", "/"), ingress(t, "web/shop-front", "a.example.com", "/"), ingress(t, "web/own", "", "/"))
	assert.Equal(t, "Ingress shop/front Ingress web/shop-front", owners(x, "web-shop-front-a-example-com@kubernetes", ""))
	assert.Equal(t, "Ingress web/own", owners(x, "web-own@kubernetes", ""))
}

func TestOwners(t *testing.T) {
	const hash = "1d0393f444a530eb5af5"
	x := indexOf(
		ingress(t, "shop/web", "shop.example.com", "/", "/api/v1"), ingress(t, "prod-shop/web", "shop.example.com", "/"),
		ingress(t, "shop/one.ep", "*.example.org", "/My_Path"), ingress(t, "shop/nohost", "", "/nohost"), ingress(t, "shop/dup", "d.example.com", "/a", "/a"),
		ingress(t, "team/dev-web", "a.example.com", "/"), ingress(t, "team-dev/web", "b.example.com", "/"),
		ingress(t, "monitoring/grafana-operator-grafana-ingress", "grafana.non-production.kahf.co", "/"),
		object(t, Ingress, "edge/fallback", `defaultBackend: {service: {name: s}}`),
		route(t, "shop/api", "Host(`api.example.com`)"), route(t, "shop/api2", "Host(`b`)"), route(t, "a/b-c", "Host(`x`)"), route(t, "a-b/c", "Host(`api.example.com`)"),
		route(t, "shop/parent", "Host(`p.example.com`)"), route(t, "shop/child", "PathPrefix(`/c`)"), route(t, "mahfil-dev/mahfil-api-server-ingressroute-http", "Host(`unknown`)"),
		object(t, HTTPRoute, "shop/store", `parentRefs: [{name: edge}, {name: shared, namespace: infra}]`),
	)
	for router, want := range map[string]string{
		"shop-web-shop-example-com@kubernetes":                          "Ingress shop/web",
		"websecure-shop-web-shop-example-com-api-v1@kubernetes":         "Ingress shop/web",
		"my-tls-conflicted-my-tls-shop-web-shop-example-com@kubernetes": "Ingress shop/web",
		"prod-shop-web-shop-example-com@kubernetes":                     "Ingress prod-shop/web",
		"shop-one-ep-example-org-My-Path@kubernetes":                    "Ingress shop/one.ep",
		"shop-nohost-nohost@kubernetes":                                 "Ingress shop/nohost",
		"shop-dup-d-example-com-a-318e163bd17dd0a808a0@kubernetes":      "Ingress shop/dup",
		"team-dev-web-b-example-com@kubernetes":                         "Ingress team-dev/web",
		"websecure-default-router@kubernetes":                           "Ingress edge/fallback",

		"websecure-monitoring-grafana-operator-grafana-ingress-grafana-non-production-kahf-co@kubernetes": "Ingress monitoring/grafana-operator-grafana-ingress",
		"mahfil-dev-mahfil-api-server-ingressroute-http-a457d08d5820f79b3e08@kubernetescrd":               "IngressRoute mahfil-dev/mahfil-api-server-ingressroute-http",
		"shop-parent-311acca3880d080e69e9@kubernetescrd -> shop-child-c4e27968a9173d7fe6cd@kubernetescrd": "IngressRoute shop/child",

		"websecure-shop-api-b06acbebae016dfa1d6d@kubernetescrd": "IngressRoute shop/api",
		"shop_api_0@kubernetescrd":                              "IngressRoute shop/api",
		"websecure-shop_api_0@kubernetescrd":                    "IngressRoute shop/api",
		"shop-api2-" + hash + "@kubernetescrd":                  "IngressRoute shop/api2",
		"a-b-c-b06acbebae016dfa1d6d@kubernetescrd":              "IngressRoute a-b/c",
		"a-b-c-" + hash + "@kubernetescrd":                      "IngressRoute a/b-c IngressRoute a-b/c",

		"httproute-shop-store-gw-shop-edge-ep-web-0-" + hash + "@kubernetesgateway":                                                             "HTTPRoute shop/store",
		"listener-web-http-x-" + hash + "@kubernetesgateway -> httproute-shop-store-gw-infra-shared-ep-my-web-1-" + hash + "@kubernetesgateway": "HTTPRoute shop/store",
		"shop-store-edge-web-0-" + hash + "@kubernetesgateway":                                                                                  "HTTPRoute shop/store",
		"shop-store-edge-web-" + hash + "@kubernetesgateway":                                                                                    "HTTPRoute shop/store",

		"websecure-shop-web-rule-0-path-1-tls@kubernetesingressnginx": "Ingress shop/web",
		"shop-one.ep-rule-0-path-0-canary-tls@kubernetesingressnginx": "Ingress shop/one.ep",
		"team-4-dev-web-7-rule-0-path-0@kubernetesingressnginx":       "Ingress team/dev-web",
		"team-dev-web-rule-0-path-0@kubernetesingressnginx":           "Ingress team/dev-web Ingress team-dev/web",

		"shop-web-shop-example-com@file": "", "shop-web-shop-example-com-api@kubernetes": "", "dashboard@internal": "", "": "", "@": "", "-@kubernetescrd": "",
		"grpcroute-other-store-gw-shop-edge-ep-web-0-" + hash + "@kubernetesgateway": "",
	} {
		assert.Equal(t, want, owners(x, router, ""), router)
	}
	assert.Equal(t, "Ingress shop/web", owners(x, "tls-conflicted-tls-shop-web-shop-example-com@kubernetes", "tls"))
	assert.Empty(t, owners(x, "test-shop-web-shop-example-com@kubernetes", "web"), "no such entry point is in front")
}

func TestASharedNameIsReportedAndAnOldOneLingers(t *testing.T) {
	const router = "team-dev-web-example-com@kubernetes"
	first, second, start := ingress(t, "team/dev-web", "example.com", "/"), ingress(t, "team-dev/web", "example.com", "/"), time.Unix(0, 0)
	x := indexOf(first)
	assert.Contains(t, x.Set(second.Ref, second, start), first.Ref)
	assert.Equal(t, router, x.SharedName(first.Ref))
	assert.Len(t, x.Owners(router, ""), 2)

	assert.Contains(t, x.Set(second.Ref, nil, start), first.Ref)
	assert.Empty(t, x.SharedName(first.Ref))
	assert.Equal(t, "Ingress team/dev-web", owners(x, router, ""))

	x = indexOf(first)
	x.Set(first.Ref, ingress(t, "team/dev-web", "example.org", "/"), start)
	assert.False(t, x.Expire(start.Add(time.Minute)))
	assert.Equal(t, "Ingress team/dev-web", owners(x, router, ""))
	assert.True(t, x.Expire(start.Add(time.Hour)))
	assert.Empty(t, owners(x, router, ""))
}
