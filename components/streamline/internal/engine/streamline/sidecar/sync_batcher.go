package sidecar

import (
	"cmp"
	"maps"
	"sync"

	"golang.org/x/sync/errgroup"
)

// maxParallelSyncs limits the threads and file descriptors that one batch uses. Running syncs in parallel pays off,
// because a file system merges the syncs that run at the same time.
const maxParallelSyncs = 32

// syncFuncs maps the path of a file or folder to the function that syncs it.
type syncFuncs map[string]func() error

// syncBatcher lets many requests share one sync, which databases call a group commit.
//
// It runs one batch of syncs at a time. All callers that arrive meanwhile share the next batch, which syncs each path
// once. A caller never joins the running batch, because that batch may have begun before the caller's write.
type syncBatcher struct {
	mu      sync.Mutex
	next    *syncBatch
	running bool
}

type syncBatch struct {
	syncs syncFuncs
	done  chan struct{}

	mu sync.Mutex
	// results holds the outcome of each sync, by path.
	results map[string]error
}

// sync returns when all the syncs have run. It returns an error if one of them failed.
func (b *syncBatcher) sync(syncs syncFuncs) error {
	if len(syncs) == 0 {
		return nil
	}
	batch := b.addToNextBatch(syncs)
	<-batch.done
	var err error
	for name := range syncs {
		err = cmp.Or(err, batch.results[name])
	}
	return err
}

func (b *syncBatcher) addToNextBatch(syncs syncFuncs) *syncBatch {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.next == nil {
		b.next = &syncBatch{syncs: syncFuncs{}, done: make(chan struct{}), results: map[string]error{}}
	}
	maps.Copy(b.next.syncs, syncs)
	if !b.running {
		b.running = true
		go b.runBatches()
	}
	return b.next
}

// runBatches runs batches until no caller is waiting.
func (b *syncBatcher) runBatches() {
	for batch := b.takeNextBatch(); batch != nil; batch = b.takeNextBatch() {
		batch.run()
	}
}

func (b *syncBatcher) takeNextBatch() *syncBatch {
	b.mu.Lock()
	defer b.mu.Unlock()
	batch := b.next
	b.next = nil
	b.running = batch != nil
	return batch
}

func (b *syncBatch) run() {
	defer close(b.done)
	var group errgroup.Group
	group.SetLimit(maxParallelSyncs)
	for name, syncPath := range b.syncs {
		group.Go(func() error {
			err := syncPath()
			b.mu.Lock()
			defer b.mu.Unlock()
			b.results[name] = err
			return nil // An error goes only to the callers that asked for this path.
		})
	}
	_ = group.Wait()
}
