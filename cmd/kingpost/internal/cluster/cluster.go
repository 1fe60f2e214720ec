// Package cluster connects to the cluster, or says in one line why it cannot.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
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

// Config returns the configuration of a cluster that has just answered.
func (t Target) Config(ctx context.Context) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = t.Kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: t.Context}).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("no cluster is configured in %s: set KUBECONFIG or pass --kubeconfig", strings.Join(rules.GetLoadingPrecedence(), " or "))
	} else if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS = -1 // The API server's own fairness sets the pace.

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
	log.SetLogger(logr.Discard())
	config, err := t.Config(ctx)
	if err != nil {
		return nil, err
	}
	config.Timeout = time.Minute
	scheme, err := NewScheme()
	if err != nil {
		return nil, err
	}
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
