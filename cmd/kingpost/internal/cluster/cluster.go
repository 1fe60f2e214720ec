// Package cluster connects to the cluster, or says in one line why it cannot.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// DefaultNamespace is where Kingpost is installed unless the admin says otherwise.
const DefaultNamespace = "kingpost-system"

const answerTimeout = 10 * time.Second

// Target names a cluster the way kubectl does.
type Target struct {
	Kubeconfig, Context string
}

func (t Target) load() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = t.Kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: t.Context})
}

// Namespace returns the one that kubectl would use.
func (t Target) Namespace() string {
	namespace, _, _ := t.load().Namespace() // Config reports a broken kubeconfig.
	return cmp.Or(namespace, "default")
}

// Contexts returns the names of the kubeconfig's contexts, as far as it can be read.
func (t Target) Contexts() []string {
	file, _ := t.load().RawConfig()
	return slices.Sorted(maps.Keys(file.Contexts))
}

// Config returns the configuration of a cluster that has just answered.
func (t Target) Config(ctx context.Context) (*rest.Config, error) {
	loaded := t.load()
	config, err := loaded.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("no cluster is configured in %s: set KUBECONFIG or pass --kubeconfig", strings.Join(loaded.ConfigAccess().GetLoadingPrecedence(), " or "))
	} else if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS = -1 // The API server's own fairness sets the pace.
	config.Wrap(cutNesting)

	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	err = server.RESTClient().Get().AbsPath("/api").MaxRetries(0).Do(ctx).Error()
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err // The wrapper only repeats the address.
	}
	switch {
	case apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err):
		return nil, fmt.Errorf("the cluster at %s refuses these credentials: %w", config.Host, err)
	case err != nil:
		return nil, fmt.Errorf("cannot reach the cluster at %s: %w", config.Host, err)
	}
	return config, nil
}

// Client returns a client without a cache, for a command that does not log.
func (t Target) Client(ctx context.Context) (client.Client, error) {
	scheme, err := NewScheme()
	if err != nil {
		return nil, err
	}
	return t.ClientFor(ctx, scheme)
}

// ClientFor is Client with other Go types.
func (t Target) ClientFor(ctx context.Context, scheme *runtime.Scheme) (client.Client, error) {
	log.SetLogger(logr.Discard())
	config, err := t.Config(ctx)
	if err != nil {
		return nil, err
	}
	config.Timeout = time.Minute
	return client.New(config, client.Options{Scheme: scheme})
}

// NewScheme returns Kubernetes' own kinds, the Platform and the internal kinds.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, platformv1.AddToScheme, componentsv1.AddToScheme)
	return scheme, builder.AddToScheme(scheme)
}

// HomeNamespace returns the pod's own namespace, or DefaultNamespace outside a pod.
func HomeNamespace() string {
	if name, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace"); err == nil {
		return strings.TrimSpace(string(name))
	}
	return DefaultNamespace
}
