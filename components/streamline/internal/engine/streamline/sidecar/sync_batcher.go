package sidecar

import (
	"cmp"
	"sync"

	"golang.org/x/sync/errgroup"
)

// mostSyncs bounds the threads and descriptors of a round. A file system merges the syncs that run at the same time.
const mostSyncs = 32

// syncs holds what puts each of some files or folders on the disk, by its path.
type syncs map[string]func() error

// rounds runs one round of syncs at a time. All who come meanwhile share the next, in which each path is synced once.
// Nobody joins a round that is under way, since that may have begun before their write.
type rounds struct {
	mu      sync.Mutex
	next    *round
	running bool
}

type round struct {
	syncs syncs
	done  chan struct{}

	mu     sync.Mutex
	failed map[string]error
}

// await returns when the syncs have run, with an error if one of them failed.
func (r *rounds) await(wanted syncs) error {
	if len(wanted) == 0 {
		return nil
	}
	return r.join(wanted).wait(wanted)
}

func (r *rounds) join(wanted syncs) *round {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.next == nil {
		r.next = &round{syncs: syncs{}, done: make(chan struct{}), failed: map[string]error{}}
	}
	for name, do := range wanted {
		r.next.syncs[name] = do
	}
	if !r.running {
		r.running = true
		go func() {
			for next := r.take(); next != nil; next = r.take() {
				next.run()
			}
		}()
	}
	return r.next
}

func (r *rounds) take() (next *round) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next, r.next, r.running = r.next, nil, r.next != nil
	return next
}

func (r *round) run() {
	defer close(r.done)
	var running errgroup.Group
	running.SetLimit(mostSyncs)
	for name, do := range r.syncs {
		running.Go(func() error {
			err := do()
			r.mu.Lock()
			defer r.mu.Unlock()
			r.failed[name] = err
			return nil
		})
	}
	_ = running.Wait() // Each error goes only to those who wait for its path.
}

func (r *round) wait(wanted syncs) (err error) {
	<-r.done
	for name := range wanted {
		err = cmp.Or(err, r.failed[name])
	}
	return err
}
