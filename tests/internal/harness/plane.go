package harness

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
)

const (
	// Home is the namespace in which a Plane installs Kingpost. It differs from the default namespace, to show that
	// nothing assumes the default.
	Home = "platform-home"
	// Image is the image that a Plane installs.
	Image = "example.test/kingpost:1"
)

// Plane is a control plane: a real API server with Kingpost installed. Kingpost's processes run beside it, each under
// its shipped service account. There is no kubelet and no controller manager, so the specs play them where needed.
type Plane struct {
	*Cluster
	// Work is a folder that lasts as long as the Plane.
	Work string
	// Env is added to the environment of the processes that start from now on.
	Env []string

	processes map[string]*gexec.Session
	metrics   map[string]string
}

// StartPlane starts the API server and installs Kingpost, but starts no process. Call it from BeforeSuite.
func StartPlane() *Plane { return StartPlaneOn("envtest") }

// StartPlaneOn is StartPlane with the API server that hack/tools has under a name.
func StartPlaneOn(tool string) *Plane {
	p := startPlane(tool, "OwnerReferencesPermissionEnforcement")
	p.Install()
	return p
}

// StartEmptyPlane starts an API server with nothing in it. It does not check the right to set owner references, because
// that admission plugin takes up to 30 seconds to learn of each new kind.
func StartEmptyPlane() *Plane { return startPlane("envtest", "") }

func startPlane(tool, admission string) *Plane {
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(45 * time.Second)
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	SetDefaultConsistentlyDuration(time.Second)
	SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)

	p := &Plane{Work: GinkgoT().TempDir(), processes: map[string]*gexec.Session{}, metrics: map[string]string{}}
	auditLog := filepath.Join(p.Work, "audit.log")
	config := p.startAPIServer(tool, admission, auditLog)
	p.Cluster = Connect(config, p.WriteKubeconfig("admin", config))
	p.Binary = build("cmd/kingpost")
	p.AuditLog = auditLog
	p.GOGC = "400" // This trades memory for CPU time, so a spec that measures either has to clear it.
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"} {
		GinkgoT().Setenv(name, "") // The manager would pass this machine's proxy on.
	}
	DeferCleanup(func() { gexec.KillAndWait(time.Minute) })
	return p
}

const auditPolicy = `{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
	"rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}]}`

func (p *Plane) startAPIServer(tool, admission, auditLog string) *rest.Config {
	assets, err := exec.Command(Root+"/hack/tools", tool).Output()
	Expect(err).NotTo(HaveOccurred(), "hack/tools %s", tool)
	// The variable wins over any field of envtest's, and the specs find kubectl by it.
	GinkgoT().Setenv("KUBEBUILDER_ASSETS", strings.TrimSpace(string(assets)))
	policy := filepath.Join(p.Work, "audit.yaml")
	Expect(os.WriteFile(policy, []byte(auditPolicy), 0o600)).To(Succeed())

	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  2 * time.Minute,
	}
	env.ControlPlane.GetAPIServer().Configure().
		Set("enable-admission-plugins", admission).
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("service-cluster-ip-range", "10.0.0.0/20").
		Set("audit-policy-file", policy).
		Set("audit-log-path", auditLog).
		Set("audit-log-maxsize", "10000")
	config, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)
	return config
}

// Install runs "kingpost install".
func (p *Plane) Install() {
	GinkgoHelper()
	install := Run(p.Command("install", "--namespace", Home, "--image", Image))
	Eventually(func() int {
		p.RollOut(Controller("operator"))
		return install.ExitCode()
	}).Should(Equal(0))
}

// WriteKubeconfig returns the path of a new kubeconfig.
func (p *Plane) WriteKubeconfig(name string, config *rest.Config) string {
	path := filepath.Join(p.Work, name+".kubeconfig")
	Expect(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{"c": {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{"u": {
			Token: config.BearerToken, ClientCertificateData: config.CertData, ClientKeyData: config.KeyData,
		}},
		Contexts:       map[string]*clientcmdapi.Context{"x": {Cluster: "c", AuthInfo: "u"}},
		CurrentContext: "x",
	}, path)).To(Succeed())
	return path
}

// Account returns a configuration with the rights of one of the shipped accounts.
func (p *Plane) Account(name string) *rest.Config {
	token := &authenticationv1.TokenRequest{}
	account := Named[corev1.ServiceAccount](Home, "kingpost-"+name)
	Expect(p.SubResource("token").Create(context.Background(), account, token)).To(Succeed())
	config := rest.AnonymousClientConfig(p.Config)
	config.BearerToken = token.Status.Token
	return config
}
