package harness

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
)

// prometheusCommand runs prometheus or promtool, from the PATH or else from .tools.
func prometheusCommand(program string, args ...string) *exec.Cmd {
	GinkgoHelper()
	output, err := exec.Command(Root+"/hack/tools", "prometheus").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	if _, err := exec.LookPath(program); err != nil {
		program = Root + "/.tools/bin/" + program
	}
	return exec.Command(program, args...)
}

// StartPrometheus runs Prometheus until the spec ends, and returns a function that queries it.
func StartPrometheus(config string, flags ...string) func(query string) (model.Vector, error) {
	GinkgoHelper()
	folder, address := GinkgoT().TempDir(), FreeAddress()
	Expect(os.WriteFile(folder+"/config.yaml", []byte(config), 0o600)).To(Succeed())
	process := Run(prometheusCommand("prometheus", append(flags, "--config.file", folder+"/config.yaml",
		"--storage.tsdb.path", folder, "--web.listen-address", address, "--log.level", "warn")...))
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

// ExpectRulesToPass has promtool run a file of tests from the checkout on the spec of a PrometheusRule.
func ExpectRulesToPass(rules any, tests string) {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	Expect(os.WriteFile(filepath.Join(folder, "rules.yaml"), []byte(JSON(rules)), 0o600)).To(Succeed())
	Expect(os.WriteFile(filepath.Join(folder, "test.yaml"), []byte(File(tests)), 0o600)).To(Succeed())
	output, err := prometheusCommand("promtool", "test", "rules", filepath.Join(folder, "test.yaml")).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
}

// labelValues matches Grafana's own function for the values of a variable, which Prometheus does not know.
var labelValues = regexp.MustCompile(`^label_values\((.*), (\w+)\)$`)

// DashboardQueries returns all queries of a Grafana dashboard whose variables have been filled in.
func DashboardQueries(text string) (queries []string) {
	GinkgoHelper()
	var dashboard struct {
		Templating struct {
			List []struct{ Type, Query string }
		}
		Panels []struct{ Targets []struct{ Expr string } }
	}
	Expect(json.Unmarshal([]byte(text), &dashboard)).To(Succeed())
	for _, variable := range dashboard.Templating.List {
		if variable.Type == "query" {
			queries = append(queries, labelValues.ReplaceAllString(variable.Query, "count by ($2) ($1)"))
		}
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	return queries
}
