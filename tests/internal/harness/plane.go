package harness

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/pkg/component"
)

const (
	// Home is where a Plane has Kingpost. It is not the default, to show that nothing assumes that.
	Home = "platform-home"
	// Image is the image that a Plane installs.
	Image = "example.test/kingpost:1"
)

// Plane is a real API server with Kingpost installed, and Kingpost's processes beside it, each under its shipped
// account. There is no kubelet and no controller manager, so the specs play those where they need them.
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

// StartEmptyPlane starts an API server with nothing in it. It does not guard owner references, for which admission
// would take up to 30 seconds to learn of each new kind.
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
	p.AuditLog = auditLog
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"} {
		GinkgoT().Setenv(name, "") // The manager would pass this machine's proxy on.
	}
	DeferCleanup(func() { gexec.KillAndWait(time.Minute) })
	return p
}

func (p *Plane) startAPIServer(tool, admission, auditLog string) *rest.Config {
	assets, err := exec.Command(Root+"/hack/tools", tool).Output()
	Expect(err).NotTo(HaveOccurred(), "hack/tools %s", tool)
	GinkgoT().Setenv("KUBEBUILDER_ASSETS", strings.TrimSpace(string(assets))) // This wins over any field of envtest's.
	policy := filepath.Join(p.Work, "audit.yaml")
	Expect(os.WriteFile(policy, []byte(`{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
		"rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}]}`), 0o600)).To(Succeed())

	env := &envtest.Environment{
		UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute,
	}
	env.ControlPlane.GetAPIServer().Configure().
		Set("enable-admission-plugins", admission).
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").Set("service-cluster-ip-range", "10.0.0.0/20").
		Set("audit-policy-file", policy).Set("audit-log-path", auditLog).Set("audit-log-maxsize", "10000")
	config, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)
	return config
}

// Install runs "kingpost install".
func (p *Plane) Install() {
	GinkgoHelper()
	install := Run(p.Command("install", "--namespace", Home, "--image", Image))
	Eventually(func() int { p.RollOut(Controller("operator")); return install.ExitCode() }).Should(Equal(0))
}

// Controller returns the Deployment of the manager ("operator") or of a component.
func Controller(name string) *appsv1.Deployment {
	return Named[appsv1.Deployment](Home, "kingpost-"+name)
}

// RollOut plays the Deployment controller, if the Deployment exists. Callers try again, since it may lose a race.
func (p *Plane) RollOut(like *appsv1.Deployment) {
	if d, err := Live(p.Cluster, like)(); err == nil {
		n := *d.Spec.Replicas
		d.Status = appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
		_ = p.Status().Update(context.Background(), d)
	}
}

// KeepRollingOut plays the Deployment controller in Home, each time after a pause, until the spec or suite ends.
func (p *Plane) KeepRollingOut(pause func() time.Duration) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	DeferCleanup(func() { cancel(); running.Wait() })
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(pause()) {
			var all appsv1.DeploymentList
			_ = p.List(ctx, &all, client.InNamespace(Home)) // The next round tries again.
			for _, d := range all.Items {
				if d.Status.ObservedGeneration != d.Generation {
					p.RollOut(&d)
				}
			}
		}
	})
}

// WriteKubeconfig returns the path of a new kubeconfig.
func (p *Plane) WriteKubeconfig(name string, config *rest.Config) string {
	path := filepath.Join(p.Work, name+".kubeconfig")
	Expect(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"c": {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"u": {Token: config.BearerToken, ClientCertificateData: config.CertData, ClientKeyData: config.KeyData}},
		Contexts:       map[string]*clientcmdapi.Context{"x": {Cluster: "c", AuthInfo: "u"}},
		CurrentContext: "x",
	}, path)).To(Succeed())
	return path
}

// Account returns a configuration with the rights of one of the shipped accounts.
func (p *Plane) Account(name string) *rest.Config {
	token := &authenticationv1.TokenRequest{}
	Expect(p.SubResource("token").Create(context.Background(), Named[corev1.ServiceAccount](Home, "kingpost-"+name), token)).To(Succeed())
	config := rest.AnonymousClientConfig(p.Config)
	config.BearerToken = token.Status.Token
	return config
}

// Run starts a command whose output shows if the spec fails.
func Run(cmd *exec.Cmd) *gexec.Session {
	session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	return session
}

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Expect(err).NotTo(HaveOccurred())
	Expect(listener.Close()).To(Succeed())
	return listener.Addr().String()
}

// Start starts the manager ("operator") or a component's controller, and returns once it leads.
func (p *Plane) Start(name string, flags ...string) {
	GinkgoHelper()
	args := []string{"controller", name}
	switch name {
	case "operator":
		args = []string{"operator", "--image", Image}
	case "traefik-officer":
		args = append(args, "--traffic-metrics-bind-address=0")
	}
	if _, startedBefore := p.metrics[name]; !startedBefore {
		p.awaitOwnerKinds(name)
	}
	p.metrics[name] = FreeAddress()
	cmd := p.Command(append(append(args, "--kubeconfig", p.WriteKubeconfig(name, p.Account(name)), "--namespace", Home, "--leader-elect",
		"--metrics-bind-address", p.metrics[name], "--health-probe-bind-address=0"), flags...)...)
	cmd.Env = append(cmd.Env, p.Env...)
	p.processes[name] = Run(cmd)
	Eventually(p.processes[name].Err.Contents).Should(ContainSubstring("Starting workers"))
}

// Stop ends a process that Start started.
func (p *Plane) Stop(name string) {
	GinkgoHelper()
	Eventually(p.Detach(name).Terminate()).Should(gexec.Exit(0))
}

// Detach hands over a process that Start started, which may then end.
func (p *Plane) Detach(name string) *gexec.Session {
	defer delete(p.processes, name)
	return p.processes[name]
}

// Restart is Stop, then Start.
func (p *Plane) Restart(name string, flags ...string) {
	GinkgoHelper()
	p.Stop(name)
	p.Start(name, flags...)
}

// Log returns what a process has logged so far.
func (p *Plane) Log(name string) string { return string(p.processes[name].Err.Contents()) }

// ExpectAlive fails if a process has died, and so taken the cause of a failure with it.
func (p *Plane) ExpectAlive() {
	for name, process := range p.processes {
		Expect(process.ExitCode()).To(Equal(-1), "%s has exited", name)
	}
}

// MetricsAddress returns where a process serves its metrics.
func (p *Plane) MetricsAddress(name string) string { return p.metrics[name] }

// Metric returns a poll of one series of a process, as it is written on the metrics page.
func (p *Plane) Metric(name, series string) func() (float64, error) {
	return func() (float64, error) {
		response, err := http.Get("http://" + p.metrics[name] + "/metrics")
		if err != nil {
			return 0, err
		}
		defer response.Body.Close() //nolint:errcheck // It was only read.
		page, err := io.ReadAll(response.Body)
		if err != nil {
			return 0, err
		}
		for line := range strings.Lines(string(page)) {
			if value, ok := strings.CutPrefix(line, series+" "); ok {
				return strconv.ParseFloat(strings.TrimSpace(value), 64)
			}
		}
		return 0, fmt.Errorf("%s has no series %s", name, series)
	}
}

// RunManager runs a manager inside the test, for a release that the binary is not. It returns what stops it.
func (p *Plane) RunManager(account *rest.Config, release componentcontroller.Release, components []component.Component) (stop func()) {
	GinkgoHelper()
	mgr, err := manager.New(account, manager.Options{
		Scheme: p.Scheme(), Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)},
	})
	Expect(err).NotTo(HaveOccurred())
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	stop = sync.OnceFunc(func() {
		cancel()
		Expect(<-ended).To(Succeed())
	})
	Expect(platform.Register(ctx, mgr, release.Namespace, release.Image, components)).To(Succeed())
	Expect(componentcontroller.Register(ctx, mgr, release, components)).To(Succeed())
	go func() { ended <- mgr.Start(ctx) }()
	DeferCleanup(stop)
	return stop
}
