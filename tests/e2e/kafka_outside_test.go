//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	// gatewayAPI is the Go module that has the Gateway API's CRDs.
	gatewayAPI = "sigs.k8s.io/gateway-api@v1.5.1"
	// outsideDomain ends the host names that only a client outside the cluster resolves.
	outsideDomain = ".example.com"
)

// outside is the machine of the clients outside the cluster, while a spec has one.
var outside *outsideMachine

// outsideMachine reaches only nodes and load balancers. Its DNS has the records that one cluster's status asks for.
type outsideMachine struct {
	kafka kafka
	// socket leads to a tunnel on that machine.
	socket string
	// node is the address for a host name that may point to any node.
	node string
}

func startOutsideMachine(k kafka) {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	program, socket := filepath.Join(folder, "doubles"), filepath.Join(folder, "socket")
	output, err := exec.Command("go", "build", "-o", program, "../doubles").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)

	tunnel := exec.Command("../../hack/cluster", "outside", filepath.Dir(cluster.Kubeconfig), program, "tunnel", socket)
	tunnel.Stderr = GinkgoWriter
	input, err := tunnel.StdinPipe()
	Expect(err).NotTo(HaveOccurred())
	Expect(tunnel.Start()).To(Succeed())
	DeferCleanup(func() error { return errors.Join(input.Close(), tunnel.Wait()) })
	Eventually(socket, "20s").Should(BeAnExistingFile())

	node := kubectl("get", "nodes", "-l", corev1.LabelTopologyZone, "-o", `jsonpath={.items[0].status.addresses[?(@.type=="InternalIP")].address}`)
	outside = &outsideMachine{kafka: k, socket: socket, node: node}
}

// reach connects from outside the cluster if the address is for there, and otherwise as a pod would.
func reach(ctx context.Context, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	if !strings.HasSuffix(host, outsideDomain) {
		return dialPod(ctx, address)
	}
	ip, err := outside.resolve(host)
	if err != nil {
		return nil, err
	}
	return outside.dial(ctx, net.JoinHostPort(ip, port))
}

func (m *outsideMachine) resolve(host string) (string, error) {
	c, err := m.kafka.live()
	if err != nil {
		return "", err
	}
	for i, listener := range c.Status.Listeners {
		for _, record := range listener.DNS {
			switch {
			case record.Host != host:
			case len(record.Targets) > 0:
				return record.Targets[0], nil
			case i < len(c.Spec.Listeners) && c.Spec.Listeners[i].Type == streamlinev1.ListenerNodePort:
				return m.node, nil
			}
		}
	}
	return "", fmt.Errorf("the cluster's status has no DNS record for %s", host)
}

func (m *outsideMachine) dial(ctx context.Context, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{}).DialContext(ctx, "unix", m.socket)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(conn, address)
	if _, err := io.ReadFull(conn, make([]byte, 1)); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot reach %s from outside", address), conn.Close())
	}
	return conn, nil
}

// via returns the client that a connection Secret describes for one of spec.listeners.
func (a app) via(listener string) app {
	GinkgoHelper()
	client := app{}
	for key, value := range a {
		if key, found := strings.CutPrefix(key, listener+"."); found {
			client[key] = value
		}
	}
	Expect(client).To(HaveKey("bootstrap.servers"), listener)
	return client
}

// startGateway runs Traefik behind a load balancer, as the Gateway edge in a namespace of its own, which it returns.
func startGateway() (namespace string) {
	GinkgoHelper()
	download := exec.Command("go", "mod", "download", "-json", gatewayAPI)
	download.Dir = GinkgoT().TempDir()
	output, err := download.Output()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	var module struct{ Dir string }
	Expect(json.Unmarshal(output, &module)).To(Succeed())
	var crds []string
	for _, plural := range []string{"gatewayclasses", "gateways", "httproutes", "grpcroutes", "tlsroutes", "referencegrants", "backendtlspolicies", "listenersets"} {
		crds = append(crds, "-f", filepath.Join(module.Dir, "config/crd/standard", "gateway.networking.k8s.io_"+plural+".yaml"))
	}
	DeferCleanup(func() { kubectl(append([]string{"delete", "--ignore-not-found"}, crds...)...) })
	kubectl(append([]string{"apply", "--server-side"}, crds...)...)
	kubectl(append([]string{"wait", "--for=condition=Established"}, crds...)...)

	namespace = cluster.NewNamespace()
	DeferCleanup(func() {
		kubectl("delete", "--ignore-not-found", "--wait=false", "namespace/"+namespace, "clusterrole/"+namespace, "clusterrolebinding/"+namespace)
	})
	cluster.MustApply("", strings.ReplaceAll(File("tests/e2e/testdata/gateway.yaml"), "NAMESPACE", namespace))
	return namespace
}
