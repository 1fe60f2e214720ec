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

var errRefused = errors.New("the right has gone")

// wavering has one object, or refuses every request. It cannot stream a list.
type wavering struct {
	dynamic.ResourceInterface

	mu      sync.Mutex
	summary string
	open    watch.Interface
	logged  []string
}

// become ends the open watch. With no summary, requests are refused from now on.
func (w *wavering) become(summary string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.summary, w.logged = summary, nil; w.open != nil {
		w.open.Stop()
	}
}

func (w *wavering) List(context.Context, metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.summary == "" {
		return nil, errRefused
	}
	return &unstructured.UnstructuredList{Items: []unstructured.Unstructured{*object("a", w.summary)}}, nil
}

func (w *wavering) Watch(_ context.Context, options metav1.ListOptions) (watch.Interface, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.summary == "" || options.SendInitialEvents != nil {
		return nil, errRefused
	}
	w.open = watch.NewFake()
	return w.open, nil
}

func (w *wavering) log(_, line string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if strings.Contains(line, "A watch has failed") {
		w.logged = append(w.logged, line)
	}
}

// complaints lets the longest pause between two tries pass, and returns what was logged since the last change.
func (w *wavering) complaints() []string {
	time.Sleep(2*retries.Cap + time.Second)
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.logged
}

func TestAFailureGoesToReadersUntilTheFirstListAndToTheLogAfterIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &wavering{}
		ctx := log.IntoContext(t.Context(), funcr.New(server.log, funcr.Options{}))
		l := Start(ctx, server, Named("a"), (*unstructured.Unstructured).GetKind, func() {})
		expect := func(summary string) {
			t.Helper()
			items, err := l.Items(ctx)
			require.NoError(t, err)
			assert.Equal(t, []string{summary}, items)
		}
		assert.Empty(t, server.complaints())
		_, err := l.Items(ctx)
		require.ErrorIs(t, err, errRefused)

		server.become("first")
		assert.Empty(t, server.complaints())
		expect("first")

		server.become("")
		logged := server.complaints()
		require.NotEmpty(t, logged)
		assert.Contains(t, logged[0], errRefused.Error())
		assert.Contains(t, logged[0], "metadata.name=a")
		expect("first")

		server.become("second")
		assert.Empty(t, server.complaints())
		expect("second")

		l.Stop()
		assert.Empty(t, server.complaints())
	})
}
