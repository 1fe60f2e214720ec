//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/monitor"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// startPrometheus runs one here, which scrapes a page in the cluster every second, and returns what queries it.
// It evaluates the alerts as often.
func startPrometheus(page func() (string, error), alerts ...monitor.Rule) func(query string) (model.Vector, error) {
	GinkgoHelper()
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		text, err := page()
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = io.WriteString(w, text)
	}))
	DeferCleanup(target.Close)
	return StartPrometheus(fmt.Sprintf(`{global: {evaluation_interval: 1s}, rule_files: [%q],
  scrape_configs: [{job_name: page, scrape_interval: 1s, honor_labels: true, static_configs: [{targets: [%q], labels: {namespace: %s}}]}]}`,
		ruleFile(alerts), target.Listener.Addr(), home))
}

// ruleFile writes rules to a file, and returns its name.
func ruleFile(rules []monitor.Rule) string {
	GinkgoHelper()
	name := filepath.Join(GinkgoT().TempDir(), "rules.yaml")
	Expect(os.WriteFile(name, []byte(JSON(monitor.PrometheusRuleSpec{Groups: []monitor.RuleGroup{{Name: "all", Rules: rules}}})), 0o600)).To(Succeed())
	return name
}

// dashboardQueries returns all queries of the installed dashboard, with its variables filled in as Grafana would.
func dashboardQueries() []string {
	GinkgoHelper()
	text := Fetch(cluster, Named[corev1.ConfigMap](home, "kingpost-traefik-officer-dashboard")).Data["traefik-officer.json"]
	return DashboardQueries(strings.NewReplacer("$label", "namespace", "$namespace", "shop", "$ingress", ".+", "$__rate_interval", "2m").Replace(text))
}
