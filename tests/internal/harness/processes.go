package harness

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/pkg/component"
)

// Start starts the manager ("operator") or a component's controller, and returns once it leads.
func (p *Plane) Start(name string, flags ...string) {
	GinkgoHelper()
	args := []string{"controller", name}
	switch name {
	case "operator":
		args = []string{"operator", "--image", Image}
	case "traefik-officer":
		args = append(args, "--traffic-metrics-bind-address=0", "--tenant-metrics-bind-address=0")
	}
	if _, startedBefore := p.metrics[name]; !startedBefore {
		p.awaitOwnerKinds(name)
	}
	p.metrics[name] = FreeAddress()
	args = append(args, "--kubeconfig", p.WriteKubeconfig(name, p.Account(name)), "--namespace", Home, "--leader-elect",
		"--metrics-bind-address", p.metrics[name], "--health-probe-bind-address=0")
	cmd := p.Command(append(args, flags...)...)
	cmd.Env = append(cmd.Env, p.Env...)
	p.processes[name] = Run(cmd)
	Eventually(p.processes[name].Err.Contents).Should(ContainSubstring("Starting workers"))
}

// Stop ends a process that Start started.
func (p *Plane) Stop(name string) {
	GinkgoHelper()
	Eventually(p.Detach(name).Terminate()).Should(gexec.Exit(0))
}

// Detach returns a process that Start started, and forgets it, so that ExpectAlive allows it to exit.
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

// ExpectAlive fails the spec if a process has exited.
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

// RunManager runs a manager inside the test process, so that it can have another release or other components than the
// binary has. It returns a function that stops the manager.
func (p *Plane) RunManager(
	account *rest.Config, release componentcontroller.Release, components []component.Component,
) (stop func()) {
	GinkgoHelper()
	mgr, err := manager.New(account, manager.Options{
		Scheme:     p.Scheme(),
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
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
