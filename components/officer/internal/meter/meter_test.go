package meter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"
)

// sums adds up a metric by the given labels, whose values are joined with spaces.
func sums(t *testing.T, registry *prometheus.Registry, metric string, by ...string) map[string]int {
	families, err := registry.Gather()
	require.NoError(t, err)
	got := map[string]int{}
	for _, family := range families {
		if family.GetName() != "traefik_officer_"+metric {
			continue
		}
		for _, series := range family.GetMetric() {
			labels := map[string]string{}
			for _, pair := range series.GetLabel() {
				labels[pair.GetName()] = pair.GetValue()
			}
			var key []string
			for _, name := range by {
				key = append(key, labels[name])
			}
			got[strings.Join(key, " ")] += int(series.GetCounter().GetValue())
		}
	}
	return got
}

func read(t *testing.T, name string) []byte {
	content, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return content
}

func TestRealLogsGiveTheSendersTotals(t *testing.T) {
	var truth struct {
		Totals []struct {
			Namespace, Kind, Name string
			ByStatus              map[string]int
		}
	}
	require.NoError(t, json.Unmarshal(read(t, "truth.json"), &truth))
	want := map[string]int{}
	for _, total := range truth.Totals {
		for code, count := range total.ByStatus {
			if total.Kind == "Ingress" {
				want[total.Namespace+" "+total.Name+" "+code] = count
			}
		}
	}
	require.NotEmpty(t, want)

	for _, log := range []string{"access.json.log", "access.common.log"} {
		t.Run(log, func(t *testing.T) {
			registry := prometheus.NewRegistry()
			m := New(registry)
			for document := range bytes.SplitSeq(read(t, "objects.yaml"), []byte("\n---\n")) {
				if bytes.Contains(document, []byte("\nkind: Ingress\n")) {
					var ingress networkingv1.Ingress
					require.NoError(t, yaml.UnmarshalStrict(document, &ingress))
					m.Set(&ingress, "holder")
				}
			}
			for line := range bytes.Lines(read(t, log)) {
				m.Line("s", line)
			}
			assert.Equal(t, want, sums(t, registry, "requests_total", "namespace", "ingress", "response_code"))
			outcomes := sums(t, registry, "log_lines_total", "outcome")
			assert.Equal(t, 580, outcomes["counted"]+outcomes["unattributed"])
			assert.Zero(t, outcomes["malformed"])
		})
	}
}

func ingress(namespace, name string) *networkingv1.Ingress {
	paths := networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{Path: "/"}}}}
	return &networkingv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{Host: "h.test", IngressRuleValue: paths}}},
	}
}

func request(method, router string) []byte {
	return fmt.Appendf(nil, `{"RouterName":"%s@kubernetes","RequestMethod":%q,"DownstreamStatus":200}`, router, method)
}

func TestAttributionNeverGuesses(t *testing.T) {
	registry := prometheus.NewRegistry()
	m := New(registry)
	m.Set(ingress("shop", "web"), "1")
	m.Set(ingress("prod-shop", "web"), "")
	m.Set(ingress("team", "dev-web"), "2")
	m.Set(ingress("team-dev", "web"), "3")

	m.Line("s", request("GET", "shop-web-h-test"))
	m.Line("s", request("GET", "web-secure-shop-web-h-test"))
	m.Line("s", request("GET", "prod-shop-web-h-test")) // not shop/web on an entry point named prod
	m.Line("s", request("GET", "team-dev-web-h-test"))  // either team's
	assert.Equal(t, map[string]int{"shop web": 2}, sums(t, registry, "requests_total", "namespace", "ingress"))
	assert.Equal(t, map[string]int{"counted": 2, "unmeasured": 1, "unattributed": 1}, sums(t, registry, "log_lines_total", "outcome"))

	m.Delete(types.NamespacedName{Namespace: "team", Name: "dev-web"})
	m.Line("s", request("GET", "team-dev-web-h-test"))
	assert.Equal(t, 1, sums(t, registry, "requests_total", "namespace")["team-dev"])
}

func TestSeriesAreBoundedAndLeaveWithTheirResource(t *testing.T) {
	registry := prometheus.NewRegistry()
	m := New(registry)
	web := ingress("shop", "web")
	web.Labels = map[string]string{"app": "storefront"}
	m.Set(web, "first")
	for i := range 100 {
		m.Line("s", request(fmt.Sprint("M", i), "shop-web-h-test"))
	}
	m.Set(web, "first")
	assert.Equal(t, map[string]int{"OTHER storefront Ingress": 100}, sums(t, registry, "requests_total", "request_method", "app", "target_kind"))

	m.Set(web, "")
	m.Line("s", request("GET", "shop-web-h-test"))
	assert.Empty(t, sums(t, registry, "requests_total"))
}
