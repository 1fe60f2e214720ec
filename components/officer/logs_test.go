package officer

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/features"
	featurestesting "k8s.io/client-go/features/testing"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/tail"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// unopenedLogs returns logs with one file source, which nothing has tried to read yet.
func unopenedLogs(path string) (*logs, *tail.Follower) {
	sources := logSources{files: []fileSource{{name: "file", path: path}}}
	l := newLogs(context.Background(), logSetup{sources: sources, meter: meter.New(meter.Options{}), changed: func() {}})
	return l, l.files[tail.Source{Name: "file", Path: path}]
}

// newController returns a controller that measures nothing yet, in a cluster with no routing objects.
func newController(t *testing.T, l *logs) *controller {
	t.Helper()
	empty := fake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{
		optionalapi.CRDResource: "CustomResourceDefinitionList", watch.ResourceOf(routingKinds[0]): "IngressList",
	})
	all := newTargets(nil, 0, "kingpost-system", nil)
	all.loaded = true
	return &controller{targets: all, routes: newRoutes(t.Context(), empty, all.meter, func() {}), logs: l}
}

func TestANewLeaderThatIsSlowToOpenItsLogsKeepsTheStatus(t *testing.T) {
	featurestesting.SetFeatureDuringTest(t, features.WatchListClient, false) // The fake cannot stream a list.
	missing := filepath.Join(t.TempDir(), "access.log")
	synctest.Test(t, func(t *testing.T) {
		u := &officerv1.UrlPerformance{}
		report := func(l *logs) string {
			_, err := newController(t, l).converge(t.Context(), u)
			require.NoError(t, err)
			return meta.FindStatusCondition(u.Status.Conditions, officerv1.ConditionReadingLogs).Message
		}
		last, file := unopenedLogs(missing)
		file.Poll()
		reported := report(last)

		next, file := unopenedLogs(missing)
		assert.NotEqual(t, reported, logsState(next.problems()).Message)
		time.AfterFunc(time.Second, func() { file.Poll() })
		assert.Equal(t, reported, report(next))
	})
}

func TestAProblemThatHasEndedIsAwaitedOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := unopenedLogs(filepath.Join(t.TempDir(), "access.log"))
		start := time.Now() // The fake clock moves only while every goroutine waits.
		for range 5 {
			l.awaitStartup(t.Context(), "an old problem")
		}
		assert.Equal(t, 3*time.Second, time.Since(start))
	})
}
