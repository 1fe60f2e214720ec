// Package integration runs the kingpost binary against a real API server, each process under its shipped account.
// There is no kubelet and no controller manager, so the specs play those where they need them.
package integration

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	// home is not the default, to show that nothing assumes that.
	home  = "platform-home"
	image = "example.test/kingpost:1"
)

var (
	ctx       = context.Background()
	cluster   *Cluster
	work      string
	processes = map[string]*gexec.Session{}
	names     = []string{"router", "traefik-officer", "streamline"}
)

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	SetDefaultConsistentlyDuration(time.Second)
	SetDefaultConsistentlyPollingInterval(25 * time.Millisecond)
	RunSpecs(t, "Integration")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	work = GinkgoT().TempDir()
	config := startAPIServer()
	cluster = Connect(config, writeKubeconfig("admin", config))
	DeferCleanup(func() { gexec.KillAndWait(time.Minute) })

	By("installing")
	install := run(cluster.Command("install", "--namespace", home, "--image", image))
	Eventually(func() int { rollOut(controller("operator")); return install.ExitCode() }).Should(Equal(0))

	start("operator")
	settlePlatform()
	for _, name := range names {
		start(name)
	}
})

// A process that died took the cause of a failure with it.
var _ = AfterEach(func() {
	for name, process := range processes {
		Expect(process.ExitCode()).To(Equal(-1), "%s has exited", name)
	}
})

func startAPIServer() *rest.Config {
	assets, err := exec.Command(Root+"/hack/tools", "envtest").Output()
	Expect(err).NotTo(HaveOccurred(), "hack/tools envtest")
	policy := filepath.Join(work, "audit.yaml")
	Expect(os.WriteFile(policy, []byte(`{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
		"rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}]}`), 0o600)).To(Succeed())

	env := &envtest.Environment{BinaryAssetsDirectory: strings.TrimSpace(string(assets)), UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute}
	env.ControlPlane.GetAPIServer().Configure().
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").
		Set("audit-policy-file", policy).Set("audit-log-path", filepath.Join(work, "audit.log"))
	config, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)
	return config
}

func writeKubeconfig(name string, config *rest.Config) string {
	path := filepath.Join(work, name+".kubeconfig")
	Expect(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"c": {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"u": {Token: config.BearerToken, ClientCertificateData: config.CertData, ClientKeyData: config.KeyData}},
		Contexts:       map[string]*clientcmdapi.Context{"x": {Cluster: "c", AuthInfo: "u"}},
		CurrentContext: "x",
	}, path)).To(Succeed())
	return path
}

// account returns a configuration with the rights of one of the shipped accounts.
func account(name string) *rest.Config {
	token := &authenticationv1.TokenRequest{}
	Expect(cluster.SubResource("token").Create(ctx, Named[corev1.ServiceAccount](home, "kingpost-"+name), token)).To(Succeed())
	config := rest.AnonymousClientConfig(cluster.Config)
	config.BearerToken = token.Status.Token
	return config
}

func run(cmd *exec.Cmd) *gexec.Session {
	session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	return session
}

func serveCommand(name string) *exec.Cmd {
	args := []string{"controller", name}
	switch name {
	case "operator":
		args = []string{"operator", "--image", image}
	case "traefik-officer":
		args = append(args, "--traffic-metrics-bind-address=0")
	}
	return cluster.Command(append(args, "--kubeconfig", writeKubeconfig(name, account(name)), "--namespace", home, "--leader-elect",
		"--metrics-bind-address=0", "--health-probe-bind-address=0")...)
}

func start(name string) { processes[name] = run(serveCommand(name)) }

func stop(name string) {
	GinkgoHelper()
	Eventually(processes[name].Terminate()).Should(gexec.Exit(0))
	delete(processes, name)
}
