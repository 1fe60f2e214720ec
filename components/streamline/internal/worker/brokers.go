package worker

import (
	"context"
	"errors"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/clusteradmin"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// peerPatience keeps a broker that hangs from holding up the work with those that answer.
const peerPatience = 3 * time.Second

// askEach puts a question to some brokers at once, and returns the errors of those that gave no answer in time.
func (r *round) askEach(ctx context.Context, brokers []Broker, ask func(context.Context, *kafkaclient.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, r.patience)
	defer cancel()
	errs := make([]error, len(brokers))
	var asking sync.WaitGroup
	for i, b := range brokers {
		asking.Go(func() {
			broker := r.broker
			if b.Incarnation != r.current {
				if broker, errs[i] = kafkaclient.New(b.Endpoint, r.Asked); errs[i] != nil {
					return
				}
				defer broker.Close()
			}
			errs[i] = ask(ctx, broker)
		})
	}
	asking.Wait()
	return errors.Join(errs...)
}

// How far past the end of the metadata log a broker has to be for a change to be in force there. It shows a record's
// topics at once, but takes its passwords, ACLs and quotas only before the next record, which even an idle quorum
// writes within half a second.
const pastTopics, pastUsers = 0, 1

// spread waits for the changes so far to reach each broker, since a client may come to any of them next.
func (r *round) spread(ctx context.Context, brokers []Broker, past int64) {
	if !r.Quirks.Replicated {
		return
	}
	end, err := (&clusteradmin.Client{Client: r.broker}).Committed(ctx)
	if err == nil {
		err = r.askEach(ctx, brokers, func(ctx context.Context, broker *kafkaclient.Client) error {
			for wait := firstLook; ; wait = min(2*wait, 4*firstLook) {
				if err := sleep(ctx, wait); err != nil {
					return err
				}
				if loaded, err := (&clusteradmin.Client{Client: broker}).Loaded(ctx); err != nil || loaded >= end+past {
					return err
				}
			}
		})
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Info("Not every broker has shown a change yet", "cause", err.Error())
	}
}
