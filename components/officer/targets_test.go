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

func TestPassesAtOnceAgreeOnTheOldestAndDoNotNameItsNamespace(t *testing.T) {
	namespaces := []string{"oldest", "shop", "b", "c"}
	all := newTargets(nil, time.Minute, namespaces)
	web := attribution.Ref{Kind: attribution.Ingress, Namespace: "shop", Name: "web"}
	asking := func(i int) *officerv1.UrlPerformance {
		return &officerv1.UrlPerformance{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: namespaces[i], Name: fmt.Sprint("u", i), CreationTimestamp: metav1.Unix(int64(i), 0),
			},
			Spec: officerv1.UrlPerformanceSpec{TargetRef: officerv1.TargetReference{Namespace: "shop", Name: "web"}},
		}
	}
	var running sync.WaitGroup
	for i := range namespaces {
		running.Go(func() {
			for range 200 {
				own, _ := all.set(asking(i))
				all.meter.SetObject(web, &attribution.Object{Ref: web})
				all.drop(own.name)
				all.set(asking(i))
			}
		})
	}
	running.Wait()
	own, holder := all.set(asking(1))
	assert.Equal(t, "oldest/u0", holder.name.String())
	assert.Len(t, all.byTarget[web], len(namespaces))
	assert.Equal(t, "Ingress web is already measured by an older UrlPerformance in another namespace",
		conflict(own, holder).Message)
}
