//go:build integration

// Package plan holds "kingpost plan" and "kingpost render" to what the real controllers then do on a real API server.
package plan

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx   = context.Background()
	plane *Plane
)

func TestPlan(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Plan")
}

var _ = BeforeSuite(func() {
	plane = StartPlane()
	plane.Define(optionalapi.ServiceMonitor)
	plane.Define(optionalapi.PrometheusRule)
	plane.Start("operator")
})

var _ = AfterEach(func() { plane.ExpectAlive() })

// outcome is all that a command leaves.
type outcome struct {
	Out, Err string
	Code     int
}

func run(cmd *exec.Cmd) outcome {
	GinkgoHelper()
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		Fail(err.Error())
	}
	return outcome{out.String(), errs.String(), cmd.ProcessState.ExitCode()}
}

func kingpost(args ...string) outcome { return run(plane.Command(args...)) }

func kubectl(args ...string) {
	GinkgoHelper()
	program := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl")
	done := run(exec.Command(program, append([]string{"--kubeconfig", plane.Kubeconfig, "--cache-dir", plane.Work + "/cache"}, args...)...))
	Expect(done.Code).To(BeZero(), done.Err)
}

// file saves documents, and returns the path.
func file(documents ...string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "objects.yaml")
	Expect(os.WriteFile(path, []byte(strings.ReplaceAll("---\n"+strings.Join(documents, "\n---\n"), "\t", " ")), 0o600)).To(Succeed())
	return path
}

// entry is an object in the output of plan -o json.
type entry struct {
	Action, Kind, Namespace, Name, Owner string
	Fields                               []struct {
		Path     string
		From, To any
	}
	Restart *struct {
		How  string
		Pods []string
	}
	Refusals, Notes []string
}

func (e entry) key() string { return e.Kind + " " + e.Namespace + "/" + e.Name }

// warningsOf runs plan, and returns each warning as "Type Kind name: message".
func warningsOf(args ...string) (warnings []string) {
	GinkgoHelper()
	done := kingpost(append([]string{"plan", "-o", "json"}, args...)...)
	var plan struct {
		Warnings []struct{ Type, Kind, Name, Message string }
	}
	Expect(json.Unmarshal([]byte(done.Out), &plan)).To(Succeed(), done.Err)
	for _, w := range plan.Warnings {
		warnings = append(warnings, w.Type+" "+w.Kind+" "+w.Name+": "+w.Message)
	}
	return warnings
}

// planned runs plan, and sees that it showed no password.
func planned(args ...string) (entries []entry, code int) {
	GinkgoHelper()
	done := kingpost(append([]string{"plan", "-o", "json"}, args...)...)
	GinkgoWriter.Println(done.Out, done.Err)
	var plan struct{ Objects []entry }
	Expect(json.Unmarshal([]byte(done.Out), &plan)).To(Succeed(), done.Err)
	expectNoSecret(done.Out + done.Err)
	return plan.Objects, done.Code
}
