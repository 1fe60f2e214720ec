package worker

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// scriptedSession answers each topic request, or fails with *failure. It sends nothing over its connection.
type scriptedSession struct {
	*Connection
	failure *error
}

func (s scriptedSession) Audit(context.Context) error { return *s.failure }

func (s scriptedSession) Step(context.Context) (time.Duration, error) {
	for _, task := range s.Topics.Take(TopicBatch) {
		s.Topics.SetResult(task, TopicResult{Refusal: s.Broker.Name})
	}
	s.ReportUsable(kafkaclient.ClusterInfo{})
	return Idle, nil
}

func brokers(incarnation string, names ...string) (desired Desired[struct{}]) {
	for _, name := range names {
		endpoint := kafkaclient.Endpoint{IP: "127.0.0.1", Policy: &access.Policy{Port: 1}}
		desired.Brokers = append(desired.Brokers, Broker{Endpoint: endpoint, Name: name, Incarnation: name + incarnation})
	}
	return desired
}

func startWorker(t *testing.T, driver Driver, failure error) (w *Worker[struct{}], sessions *[]time.Time) {
	sessions = &[]time.Time{}
	driver.NewSession = func(c *Connection) Session {
		*sessions = append(*sessions, time.Now())
		return scriptedSession{Connection: c, failure: &failure}
	}
	settings := Settings{AuditInterval: time.Hour, EnqueueCluster: func() {}, EnqueueTopic: func(client.ObjectKey) {}}
	w = New[struct{}](t.Context(), settings, driver)
	t.Cleanup(w.reset)
	return w, sessions
}

func TestAFailureIsReportedFromItsSecondTimeAndTriedEverMoreSlowly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, sessions := startWorker(t, Driver{}, errors.New("connection closed"))
		desired := brokers("a", "events-1")
		w.SetDesired(desired)
		synctest.Wait()
		assert.Nil(t, w.SetDesired(desired))

		time.Sleep(40 * time.Second)
		synctest.Wait()
		assert.Equal(t, "cannot connect to broker events-1: connection closed", w.SetDesired(desired).State.Message)
		var pauses []float64
		for i, start := range (*sessions)[1:] {
			pauses = append(pauses, start.Sub((*sessions)[i]).Seconds())
		}
		assert.Equal(t, []float64{0.25, 0.25, 0.5, 1, 2, 4, 8, 10, 10}, pauses)
	})
}

func TestAnOutageIsReportedOnlyAfterItsGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, _ := startWorker(t, Driver{OutageGrace: 15 * time.Second}, errors.New("no response"))
		desired := brokers("a", "events-0", "events-1")
		w.SetDesired(desired)
		time.Sleep(14 * time.Second)
		assert.Nil(t, w.SetDesired(desired))
		time.Sleep(2 * time.Second)
		assert.Equal(t, "cannot connect to the brokers: no response", w.SetDesired(desired).State.Message)
	})
}

func TestResultsOutlastARestartOnlyIfTheEngineSaysSo(t *testing.T) {
	for _, resets := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			w, _ := startWorker(t, Driver{ResetsOnRestart: resets}, nil)
			submit := func() *TopicResult { return w.SubmitTopic("orders", client.ObjectKey{Name: "orders"}, TopicRequest{}) }
			require.Nil(t, submit())
			w.SetDesired(brokers("a", "first"))
			synctest.Wait()
			require.Equal(t, "first", submit().Refusal)

			assert.Equal(t, resets, w.SetDesired(brokers("b", "second")) == nil)
			time.Sleep(time.Second)
			assert.Equal(t, resets, submit().Refusal == "second")

			assert.Nil(t, w.SetDesired(brokers("c")))
			assert.Nil(t, submit(), "no result outlasts the last broker")
		})
	}
}
