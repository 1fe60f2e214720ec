package worker

import (
	"context"
	"time"

	"kingpost.io/kingpost/pkg/tracing"
)

// tracedSession gives each audit and each step a span, which is the parent of the calls to the brokers.
type tracedSession struct {
	Session
	cluster tracing.Subject
}

func (w *Worker[Goal]) newSession(connection *Connection) Session {
	key := w.settings.Cluster
	cluster := tracing.Subject{Kind: "StreamlineCluster", Namespace: key.Namespace, Name: key.Name}
	return tracedSession{Session: w.driver.NewSession(connection), cluster: cluster}
}

func (s tracedSession) Audit(ctx context.Context) error {
	ctx, span := tracing.Start(ctx, "audit", s.cluster)
	err := s.Session.Audit(ctx)
	span.End(err)
	return err
}

func (s tracedSession) Step(ctx context.Context) (rest time.Duration, err error) {
	ctx, span := tracing.Start(ctx, "sync", s.cluster)
	rest, err = s.Session.Step(ctx)
	span.End(err)
	return rest, err
}
