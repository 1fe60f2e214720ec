package officer

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
)

func TestConcurrentReconcilesChooseTheOldestResourceAndDoNotNameItsNamespace(t *testing.T) {
	namespaces := []string{"oldest", "shop", "b", "c"}
	all := newTargets(nil, time.Minute, namespaces)
	web := attribution.Ref{Kind: attribution.Ingress, Namespace: "shop", Name: "web"}
	measurementOf := func(i int) *measurement {
		u := &officerv1.UrlPerformance{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: namespaces[i], Name: fmt.Sprint("u", i), CreationTimestamp: metav1.Unix(int64(i), 0),
			},
			Spec: officerv1.UrlPerformanceSpec{TargetRef: officerv1.TargetReference{Namespace: "shop", Name: "web"}},
		}
		return newMeasurement(u, namespaces)
	}
	var running sync.WaitGroup
	for i := range namespaces {
		running.Go(func() {
			for range 200 {
				own := measurementOf(i)
				all.set(own)
				all.meter.SetObject(web, &attribution.Object{Ref: web})
				all.remove(own.resource)
				all.set(measurementOf(i))
			}
		})
	}
	running.Wait()
	own := measurementOf(1)
	active := all.set(own)
	assert.Equal(t, "oldest/u0", active.resource.String())
	assert.Len(t, all.byTarget[web], len(namespaces))
	assert.Equal(t, "Ingress web is already measured by an older UrlPerformance in another namespace",
		conflictState(own, active).Message)
}
