package watch

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr/funcr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

var errRefused = errors.New("forbidden")

// flakyServer has one object, or refuses every request. It cannot stream a list.
type flakyServer struct {
	dynamic.ResourceInterface

	mu      sync.Mutex
	summary string
	open    watch.Interface
	logged  []string
}

// setSummary ends the open watch. With no summary, requests are refused from now on.
func (s *flakyServer) setSummary(summary string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.summary, s.logged = summary, nil; s.open != nil {
		s.open.Stop()
	}
}

func (s *flakyServer) List(context.Context, metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.summary == "" {
		return nil, errRefused
	}
	return &unstructured.UnstructuredList{Items: []unstructured.Unstructured{*object("a", s.summary)}}, nil
}

func (s *flakyServer) Watch(_ context.Context, options metav1.ListOptions) (watch.Interface, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.summary == "" || options.SendInitialEvents != nil {
		return nil, errRefused
	}
	s.open = watch.NewFake()
	return s.open, nil
}

func (s *flakyServer) log(_, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if strings.Contains(line, "A watch has failed") {
		s.logged = append(s.logged, line)
	}
}

// loggedErrors lets the longest pause between two tries pass, and returns what was logged since the last change.
func (s *flakyServer) loggedErrors() []string {
	time.Sleep(2*retryBackoff.Cap + time.Second)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logged
}

func TestAFailureGoesToReadersUntilTheFirstListAndToTheLogAfterIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &flakyServer{}
		ctx := log.IntoContext(t.Context(), funcr.New(server.log, funcr.Options{}))
		l := Start(ctx, server, Named("a"), (*unstructured.Unstructured).GetKind, func() {})
		expect := func(summary string) {
			t.Helper()
			items, err := l.Items(ctx)
			require.NoError(t, err)
			assert.Equal(t, []string{summary}, items)
		}
		assert.Empty(t, server.loggedErrors())
		_, err := l.Items(ctx)
		require.ErrorIs(t, err, errRefused)

		server.setSummary("first")
		assert.Empty(t, server.loggedErrors())
		expect("first")

		server.setSummary("")
		logged := server.loggedErrors()
		require.NotEmpty(t, logged)
		assert.Contains(t, logged[0], errRefused.Error())
		assert.Contains(t, logged[0], "metadata.name=a")
		expect("first")

		server.setSummary("second")
		assert.Empty(t, server.loggedErrors())
		expect("second")

		l.Stop()
		assert.Empty(t, server.loggedErrors())
	})
}
