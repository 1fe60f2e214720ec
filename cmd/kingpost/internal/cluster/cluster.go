// Package cluster connects the commands to a cluster, and has the names of Kingpost's own objects in it.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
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

// connectTimeout limits the first request, which checks that the cluster can be reached.
const connectTimeout = 10 * time.Second

// Target names a cluster the way kubectl does.
type Target struct {
	Kubeconfig, Context string
}

func (t Target) load() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = t.Kubeconfig
	overrides := &clientcmd.ConfigOverrides{CurrentContext: t.Context}
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
}

// Namespace returns the namespace that kubectl would use.
func (t Target) Namespace() string {
	namespace, _, _ := t.load().Namespace() // Config reports a broken kubeconfig.
	return cmp.Or(namespace, "default")
}

// Contexts returns the names of the kubeconfig's contexts, as far as it can be read.
func (t Target) Contexts() []string {
	file, _ := t.load().RawConfig()
	return slices.Sorted(maps.Keys(file.Contexts))
}

// Config returns the client configuration for the cluster, after checking that the cluster answers and accepts the
// credentials. If it does not, the error says why in one line.
func (t Target) Config(ctx context.Context) (*rest.Config, error) {
	loaded := t.load()
	config, err := loaded.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		files := strings.Join(loaded.ConfigAccess().GetLoadingPrecedence(), " or ")
		return nil, fmt.Errorf("no cluster is configured in %s: set KUBECONFIG or pass --kubeconfig", files)
	}
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS = -1 // The client has no rate limit, since the API server's priority and fairness limits it.
	config.Wrap(limitNesting)

	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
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

// Client returns a client without a cache, for a command that does not log. It turns logging off.
func (t Target) Client(ctx context.Context) (client.Client, error) {
	scheme, err := NewScheme()
	if err != nil {
		return nil, err
	}
	return t.ClientFor(ctx, scheme)
}

// ClientFor is like Client, but uses the given scheme.
func (t Target) ClientFor(ctx context.Context, scheme *runtime.Scheme) (client.Client, error) {
	config, err := t.Config(ctx)
	if err != nil {
		return nil, err
	}
	return NewClient(config, scheme)
}

// NewClient is like ClientFor, for a caller that has the result of Config.
func NewClient(config *rest.Config, scheme *runtime.Scheme) (client.Client, error) {
	log.SetLogger(logr.Discard())
	config = rest.CopyConfig(config)
	config.Timeout = time.Minute
	return client.New(config, client.Options{Scheme: scheme})
}

// NewScheme returns a scheme with Kubernetes' built-in kinds, the Platform and the internal kinds.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		clientgoscheme.AddToScheme,
		apiextensionsv1.AddToScheme,
		platformv1.AddToScheme,
		componentsv1.AddToScheme,
	)
	return scheme, builder.AddToScheme(scheme)
}
