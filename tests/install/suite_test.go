//go:build integration

// Package install compares the ways to install Kingpost, and tries them on a real API server.
package install

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	managerChart  = Root + "/charts/kingpost"
	platformChart = Root + "/charts/kingpost-platform"
)

type objects = []*unstructured.Unstructured

var (
	ctx   = context.Background()
	plane *Plane
)

func TestInstall(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Install")
}

var _ = BeforeSuite(func() {
	plane = StartPlane()
	plane.KeepRollingOut(func() time.Duration { return 20 * time.Millisecond })
})

func kingpost(args ...string) string {
	GinkgoHelper()
	output, err := plane.Kingpost(args...)
	Expect(err).NotTo(HaveOccurred(), output)
	return output
}

func kubectl(args ...string) string {
	GinkgoHelper()
	program := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl")
	output, err := exec.Command(program, append([]string{"--kubeconfig", plane.Kubeconfig, "--cache-dir", plane.Work}, args...)...).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	return string(output)
}

func definition(name string) *apiextensionsv1.CustomResourceDefinition {
	return Named[apiextensionsv1.CustomResourceDefinition]("", name)
}

// refusal returns what a command that has to fail says.
func refusal(output string, err error) string {
	GinkgoHelper()
	Expect(err).To(HaveOccurred(), output)
	return output
}

// saved writes YAML that is indented like the Go around it to a new file.
func saved(content string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "file.yaml")
	Expect(os.WriteFile(path, []byte(strings.ReplaceAll(content, "\t", " ")), 0o600)).To(Succeed())
	return path
}

func templated(chart, values string, flags ...string) objects {
	GinkgoHelper()
	return Objects(plane.MustHelm(append([]string{"template", "any", chart, "--namespace", Home, "--values", saved(values)}, flags...)...))
}

func ofKind[T any](all objects, kind string) (typed []*T) {
	GinkgoHelper()
	for _, obj := range all {
		if obj.GetKind() == kind {
			typed = append(typed, new(T))
			Expect(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, typed[len(typed)-1], true)).To(Succeed())
		}
	}
	return typed
}

func only[T any](all objects, kind string) *T {
	GinkgoHelper()
	typed := ofKind[T](all, kind)
	Expect(typed).To(HaveLen(1), kind)
	return typed[0]
}

func without(all objects, kinds ...string) objects {
	return slices.DeleteFunc(slices.Clone(all), func(obj *unstructured.Unstructured) bool { return slices.Contains(kinds, obj.GetKind()) })
}
