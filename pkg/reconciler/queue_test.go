package reconciler

import (
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func requestFor(namespace string, number int) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKey{Namespace: namespace, Name: strconv.Itoa(number)}}
}

func TestNamespacesTakeTurnsAndNoneHoldsASecondWorker(t *testing.T) {
	queue := Options().NewQueue("", Options().RateLimiter)
	defer queue.ShutDown()
	next := func() reconcile.Request {
		require.Positive(t, queue.Len())
		request, _ := queue.Get()
		return request
	}
	for i := range 100 {
		queue.Add(requestFor("crowded", i))
	}
	hung := next()
	assert.Zero(t, queue.Len(), "the namespace has its worker")

	queue.Add(requestFor("quiet", 0))
	assert.Equal(t, requestFor("quiet", 0), next())

	queue.Add(requestFor("late", 0))
	queue.Done(hung)
	assert.Equal(t, []reconcile.Request{requestFor("late", 0), requestFor("crowded", 1)}, []reconcile.Request{next(), next()})
}

func TestWorkersLeaveNoRequestBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := Options().NewQueue("", Options().RateLimiter)
		defer queue.ShutDown()
		var asked, served, busy sync.Map
		for range Workers {
			go func() {
				for request, stop := queue.Get(); !stop; request, stop = queue.Get() {
					_, twice := busy.LoadOrStore(request.Namespace, true)
					assert.False(t, twice, request.Namespace)
					version, _ := asked.Load(request)
					time.Sleep(time.Duration(len(request.Name)) * time.Second)
					served.Store(request, version)
					busy.Delete(request.Namespace)
					queue.Done(request)
				}
			}()
		}
		random := rand.New(rand.NewPCG(1, 2))
		for version := range 5000 {
			request := requestFor(strconv.Itoa(random.IntN(20)), random.IntN(15))
			asked.Store(request, version)
			queue.Add(request)
			time.Sleep(time.Duration(random.IntN(500)) * time.Millisecond)
		}
		time.Sleep(time.Hour)
		for request, version := range asked.Range {
			last, _ := served.Load(request)
			assert.Equal(t, version, last, request)
		}
	})
}
