package harness

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var installHelm = sync.OnceValues(func() ([]byte, error) {
	return exec.Command(Root+"/hack/tools", "helm").CombinedOutput()
})

// Helm runs Helm against the cluster, and returns all that it printed. The variable HELM names another program
// than the one that hack/tools installs.
func (c *Cluster) Helm(args ...string) (string, error) {
	GinkgoHelper()
	output, err := installHelm()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	cmd := exec.Command(cmp.Or(os.Getenv("HELM"), Root+"/.tools/bin/helm"), args...)
	// The caller's HELM_ variables are left out, since they could name another cluster.
	cmd.Env = []string{"KUBECONFIG=" + c.Kubeconfig, "HOME=" + filepath.Dir(c.Kubeconfig)}
	output, err = cmd.CombinedOutput()
	return string(output), err
}

// MustHelm is Helm for a command that has to succeed.
func (c *Cluster) MustHelm(args ...string) string {
	GinkgoHelper()
	output, err := c.Helm(args...)
	Expect(err).NotTo(HaveOccurred(), output)
	return output
}
