// Package otlpsecret keeps the certificate and the tokens with which Traefik pushes its access log.
//
// The Secret in Kingpost's namespace has everything. Each namespace with a source gets a Secret of the same name, with
// only the certificate to trust and the tokens of its own sources. No Secret is ever deleted, because Traefik's pods
// could not start without theirs.
package otlpsecret

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/pkg/watch"
)

// Name is the name of the Secrets. It is also that of the role which allows only a Secret of this name.
const Name = "kingpost-otlp"

const (
	fieldManager = "kingpost-traefik-officer"
	firstRetry   = 500 * time.Millisecond
	longestRetry = 20 * time.Second
)

// Options configure a Keeper.
type Options struct {
	// Namespace is Kingpost's namespace, and Host is the name in the certificate.
	Namespace, Host string
	// Sources has the namespace of each source, by the source's name.
	Sources map[string]string
	Secrets corev1client.SecretsGetter
	Dynamic dynamic.Interface
	// Changed is called whenever the result of Problems changes.
	Changed func()
}

// Keeper follows the officer's own Secret, and on the leader it also writes all of them. Without sources it does
// nothing, and only Maintain and Problems may be called.
type Keeper struct {
	options Options
	own     *watch.List[*credentials]
	// changed receives a value when one of the Secrets has changed.
	changed chan struct{}

	mu       sync.Mutex
	problems []string
}

// Start returns a Keeper that follows the officer's own Secret until ctx ends.
func Start(ctx context.Context, options Options) *Keeper {
	k := &Keeper{options: options, changed: make(chan struct{}, 1)}
	if len(options.Sources) > 0 {
		k.own = watch.Start(ctx, k.resource(options.Namespace), watch.Named(Name), parse, k.notify)
	}
	return k
}

func (k *Keeper) resource(namespace string) dynamic.ResourceInterface {
	return k.options.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(namespace)
}

func (k *Keeper) notify() {
	select {
	case k.changed <- struct{}{}:
	default:
	}
}

// Problems says which Secrets cannot be written.
func (k *Keeper) Problems() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.problems
}

// otherNamespaces returns the namespaces that get a copy.
func (k *Keeper) otherNamespaces() []string {
	namespaces := slices.Compact(slices.Sorted(maps.Values(k.options.Sources)))
	return slices.DeleteFunc(namespaces, func(namespace string) bool { return namespace == k.options.Namespace })
}

// Maintain writes the Secrets, and repairs them until ctx ends. Only the leader may call it.
func (k *Keeper) Maintain(ctx context.Context) {
	if len(k.options.Sources) == 0 {
		return
	}
	for _, namespace := range k.otherNamespaces() {
		watch.Start(ctx, k.resource(namespace), watch.Named(Name), (*unstructured.Unstructured).GetResourceVersion, k.notify)
	}
	for delay := firstRetry; ; {
		problems := k.writeAll(ctx)
		k.setProblems(problems)
		var retry <-chan time.Time
		if len(problems) > 0 {
			retry = time.After(delay)
			delay = min(2*delay, longestRetry)
		}
		select {
		case <-ctx.Done():
			return
		case <-retry:
		case <-k.changed:
			delay = firstRetry
		}
	}
}

func (k *Keeper) setProblems(problems []string) {
	k.mu.Lock()
	changed := !slices.Equal(problems, k.problems)
	k.problems = problems
	k.mu.Unlock()
	if changed {
		k.options.Changed()
	}
}

// writeAll makes every Secret right, and returns what went wrong.
func (k *Keeper) writeAll(ctx context.Context) (problems []string) {
	report := func(namespace string, err error) {
		log.FromContext(ctx).Error(err, "Cannot write the Secret for OTLP", "namespace", namespace)
		problems = append(problems,
			fmt.Sprintf("cannot write the Secret %s in namespace %s; the officer's log has the cause", Name, namespace))
	}
	own, err := k.write(ctx, k.options.Namespace, k.completed)
	if err != nil {
		report(k.options.Namespace, err)
		return problems
	}
	for _, namespace := range k.otherNamespaces() {
		copied := func(stored data) (data, error) { return k.copyFor(namespace, stored, own), nil }
		if _, err := k.write(ctx, namespace, copied); err != nil {
			report(namespace, err)
		}
	}
	return problems
}

// write gives a Secret the content that desired derives from the stored one, and returns that content. It reads the
// Secret itself, because a watch that lags would make it replace the tokens.
func (k *Keeper) write(ctx context.Context, namespace string, desired func(stored data) (data, error)) (data, error) {
	secrets := k.options.Secrets.Secrets(namespace)
	var stored data
	if secret, err := secrets.Get(ctx, Name, metav1.GetOptions{}); err == nil {
		stored = secret.Data
	} else if !apierrors.IsNotFound(err) {
		return nil, err
	}
	content, err := desired(stored)
	if err != nil || maps.EqualFunc(content, stored, bytes.Equal) {
		return content, err
	}
	// A role can limit creation to one name only if the request is an apply.
	secret := applycorev1.Secret(Name, namespace).WithType(corev1.SecretTypeOpaque).WithData(content)
	_, err = secrets.Apply(ctx, secret, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	return content, err
}
