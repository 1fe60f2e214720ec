// Package tenantlogin finds out which namespace a request speaks for, from the token of a ServiceAccount.
package tenantlogin

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authenticationclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// Account is the name of the only ServiceAccount in a namespace whose token is accepted. It needs no rights, so that
// the token is good for nothing else, and the namespace's other pods cannot read the metrics.
const Account = "traefik-officer-reader"

const (
	// reviewLasts is how long the API server's answer on a token is relied on.
	reviewLasts = 5 * time.Minute
	// reviewsPerSecond and reviewBurst limit the reviews of unknown tokens, which anyone in the cluster can send.
	reviewsPerSecond = 5
	reviewBurst      = 100
	reviewTimeout    = 5 * time.Second
	maxKnown         = 10_000
)

var (
	errRefused = errors.New("the header Authorization needs a token of the ServiceAccount " + Account)
	errBusy    = errors.New("too many unknown tokens have come; try again")
	errNoAPI   = errors.New("the API server could not check the token; the officer's log has the cause")
)

// Checker checks tokens with the API server, and remembers the valid ones.
type Checker struct {
	reviews authenticationclient.TokenReviewInterface
	// known holds a *login for the hash of each valid token.
	known   *lru.Cache
	unknown *rate.Limiter
}

type login struct {
	mu        sync.Mutex
	namespace string
	reviewed  time.Time
}

// NewChecker returns a Checker that knows no token yet.
func NewChecker(reviews authenticationclient.TokenReviewInterface) *Checker {
	return &Checker{reviews: reviews, known: lru.New(maxKnown), unknown: rate.NewLimiter(reviewsPerSecond, reviewBurst)}
}

// Handler returns a handler that calls serve with the namespace of the request's token, or refuses the request.
func (c *Checker) Handler(serve func(w http.ResponseWriter, r *http.Request, namespace string)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch namespace, err := c.namespaceOf(r); {
		case err == nil:
			serve(w, r, namespace)
		case errors.Is(err, errRefused):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, err.Error(), http.StatusUnauthorized)
		default:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	})
}

func (c *Checker) namespaceOf(r *http.Request) (string, error) {
	token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if !ok || token == "" {
		return "", errRefused
	}
	key := sha256.Sum256([]byte(token))
	found, _ := c.known.Get(key)
	l, isKnown := found.(*login)
	if !isKnown {
		if !c.unknown.Allow() {
			return "", errBusy
		}
		l = &login{}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if isKnown && time.Since(l.reviewed) < reviewLasts {
		return l.namespace, nil
	}
	namespace, err := c.review(r.Context(), token)
	if err != nil {
		c.known.Remove(key)
		return "", err
	}
	l.namespace = namespace
	l.reviewed = time.Now()
	c.known.Add(key, l)
	return namespace, nil
}

// review asks the API server whose token this is.
func (c *Checker) review(ctx context.Context, token string) (namespace string, _ error) {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	question := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
	answer, err := c.reviews.Create(ctx, question, metav1.CreateOptions{})
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot check a tenant's token")
		return "", errNoAPI
	}
	account, isAccount := strings.CutPrefix(answer.Status.User.Username, "system:serviceaccount:")
	namespace, name, _ := strings.Cut(account, ":")
	if !answer.Status.Authenticated || !isAccount || name != Account || namespace == "" {
		return "", errRefused
	}
	return namespace, nil
}
