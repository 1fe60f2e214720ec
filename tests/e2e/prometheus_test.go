//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// startPrometheus runs one here, which scrapes a page in the cluster every second, and returns what queries it.
func startPrometheus(page func() (string, error)) func(query string) (model.Vector, error) {
	GinkgoHelper()
	output, err := exec.Command(Root+"/hack/tools", "prometheus").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		text, err := page()
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = io.WriteString(w, text)
	}))
	DeferCleanup(target.Close)
	folder, address := GinkgoT().TempDir(), FreeAddress()
	config := fmt.Sprintf(`scrape_configs: [{job_name: officer, scrape_interval: 1s, honor_labels: true, static_configs: [{targets: [%q], labels: {namespace: %s}}]}]`, target.Listener.Addr(), home)
	Expect(os.WriteFile(folder+"/config.yaml", []byte(config), 0o600)).To(Succeed())
	process := Run(exec.Command("prometheus", "--config.file", folder+"/config.yaml", "--storage.tsdb.path", folder, "--web.listen-address", address, "--log.level", "warn"))
	DeferCleanup(func() { process.Kill().Wait() })

	return func(query string) (model.Vector, error) {
		response, err := http.PostForm("http://"+address+"/api/v1/query", url.Values{"query": {query}})
		if err != nil {
			return nil, err
		}
		defer response.Body.Close() //nolint:errcheck // It was only read.
		var reply struct {
			Error string
			Data  struct{ Result model.Vector }
		}
		if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || reply.Error != "" {
			return nil, errors.Join(err, errors.New(reply.Error))
		}
		return reply.Data.Result, nil
	}
}

// dashboardQueries returns all queries of the installed dashboard, with its variables filled in as Grafana would.
func dashboardQueries() (queries []string) {
	GinkgoHelper()
	var dashboard struct {
		Templating struct {
			List []struct{ Type, Query string }
		}
		Panels []struct{ Targets []struct{ Expr string } }
	}
	text := Fetch(cluster, Named[corev1.ConfigMap](home, "kingpost-traefik-officer-dashboard")).Data["traefik-officer.json"]
	text = strings.NewReplacer("$label", "namespace", "$namespace", "shop", "$ingress", ".+", "$__rate_interval", "2m").Replace(text)
	Expect(json.Unmarshal([]byte(text), &dashboard)).To(Succeed())
	for _, variable := range dashboard.Templating.List {
		if variable.Type == "query" {
			queries = append(queries, regexp.MustCompile(`^label_values\((.*), (\w+)\)$`).ReplaceAllString(variable.Query, "count by ($2) ($1)"))
		}
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	return queries
}
