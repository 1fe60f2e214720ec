//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/websocket"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// dialPod connects to an address that only pods can resolve, through the API server. Each connection has a tunnel of
// its own: "kubectl port-forward" drops all of its connections when one is reset.
func dialPod(ctx context.Context, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	pod, err := podBehind(ctx, host)
	if err != nil {
		return nil, err
	}
	url := core.RESTClient().Get().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").Param("ports", port).URL()
	url.Scheme = "wss"
	config, err := websocket.NewConfig(url.String(), cluster.Config.Host)
	if err != nil {
		return nil, err
	}
	config.Protocol = []string{"v4.channel.k8s.io"}
	if config.TlsConfig, err = rest.TLSConfigFor(cluster.Config); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second) // A dead node never answers.
	defer cancel()
	tunnel, err := config.DialContext(ctx)
	if err != nil {
		return nil, err
	}
	near, far, err := socketPair()
	if err != nil {
		return nil, errors.Join(err, tunnel.Close())
	}
	hangUp := func() { _, _ = tunnel.Close(), far.Close() }
	go func() { defer hangUp(); sendFrames(tunnel, far) }()
	go func() { defer hangUp(); receiveFrames(tunnel, far) }()
	return near, nil
}

// podBehind resolves <service>.<namespace>.svc to any ready pod, and <pod>.<service>.<namespace>.svc to that one.
func podBehind(ctx context.Context, host string) (*corev1.Pod, error) {
	parts := strings.Split(host, ".")
	last := len(parts) - 1
	if last < 2 || last > 3 || parts[last] != "svc" {
		return nil, fmt.Errorf("%s is not the name of a Service or of its pod", host)
	}
	service, err := Live(cluster, Named[corev1.Service](parts[last-1], parts[last-2]))()
	if err != nil {
		return nil, err
	}
	var list corev1.PodList
	if err := cluster.List(ctx, &list, client.InNamespace(service.Namespace), client.MatchingLabels(service.Spec.Selector)); err != nil {
		return nil, err
	}
	candidates := slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
		if last == 3 {
			return pod.Name != parts[0]
		}
		return !serving(&pod)
	})
	if len(candidates) == 0 {
		return nil, fmt.Errorf("no pod is behind %s", host)
	}
	return &candidates[rand.IntN(len(candidates))], nil
}

func serving(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// socketPair is net.Pipe with the errors of a real socket, by which a Kafka client decides whether to retry.
func socketPair() (near, far net.Conn, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = listener.Close() }()
	if near, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		return nil, nil, err
	}
	if far, err = listener.Accept(); err != nil {
		return nil, nil, errors.Join(err, near.Close())
	}
	return near, far, nil
}

// A frame's first byte is its channel. The only other one carries errors, after which the tunnel closes.
const dataChannel = 0

func sendFrames(tunnel *websocket.Conn, from net.Conn) {
	frame := make([]byte, 32<<10)
	frame[0] = dataChannel
	for {
		n, err := from.Read(frame[1:])
		if err != nil || websocket.Message.Send(tunnel, frame[:1+n]) != nil {
			return
		}
	}
}

func receiveFrames(tunnel *websocket.Conn, to net.Conn) {
	preamble := 2 // A channel starts with the port's number.
	for {
		var frame []byte
		if websocket.Message.Receive(tunnel, &frame) != nil {
			return
		}
		if len(frame) == 0 || frame[0] != dataChannel {
			continue
		}
		skip := min(preamble, len(frame)-1)
		preamble -= skip
		if _, err := to.Write(frame[1+skip:]); err != nil {
			return
		}
	}
}
