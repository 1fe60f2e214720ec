package sidecar

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// reserve is the room that records must leave on the volume, for offsets, indexes and the repairs at the next start.
const reserve = 16 << 20

// disk makes the broker's writes survive a power cut. The broker has handed records to the kernel when it answers, but
// syncs a segment only when that is full.
//
// It syncs single files. A sync of the file system would wait for all who share it, as the pods of a node may, and
// before Linux 5.17 it does not report every failure.
type disk struct {
	*volume.Volume
	log    *slog.Logger
	free   func() (int64, error)
	rounds rounds

	mu sync.Mutex
	// partitions are by their folder. One that is missing may have anything unsynced.
	partitions map[string]*progress
	// incoming counts the bytes that the broker is writing.
	incoming int64
	// failure holds until the broker starts again. The kernel reports a failed write once and then drops its pages, and
	// the broker writes on after a torn entry, so no later success can be trusted.
	failure error
	// lastFailure, of the time failedAt, outlasts that start.
	lastFailure error
	failedAt    time.Time
}

// progress is how far a partition is on the disk.
type progress struct {
	// writing counts the writes under way, written those that have ended, and synced those of them that are on the disk.
	writing, written, synced int64
	// known means that there has been a sync, and segment is the last segment that it found.
	known   bool
	segment string
}

func newDisk(data *volume.Volume, m metrics, log *slog.Logger) *disk {
	d := &disk{log: log, free: data.Free, partitions: map[string]*progress{}}
	d.Volume = &volume.Volume{Root: data.Root, SyncFile: func(file *os.File) error {
		start := time.Now()
		err := data.SyncFile(file)
		m.syncs.Inc()
		m.syncing.Add(time.Since(start).Seconds())
		return d.fail(err)
	}}
	return d
}

// fail stops all acknowledgements, unless err is nil. It returns err.
func (d *disk) fail(err error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil && d.failure == nil {
		d.failure = fmt.Errorf("the volume has failed a write: %w", err)
		d.lastFailure, d.failedAt = d.failure, time.Now()
		d.log.Error("No write is acknowledged until the broker has restarted", "cause", d.failure)
	}
	return err
}

func (d *disk) failed() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.failure
}

// recentFailure is empty if the disk has failed no write for an hour.
func (d *disk) recentFailure() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lastFailure == nil || time.Since(d.failedAt) > time.Hour {
		return ""
	}
	return d.lastFailure.Error()
}

// brokerEnded clears a failure, since the launcher mends the files before the broker starts again.
func (d *disk) brokerEnded() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.failure = nil
}

// hasRoom is also true where the file system does not tell.
func (d *disk) hasRoom(size int64) bool {
	free, err := d.free()
	return err != nil || free-size >= reserve
}

// progressOf needs the lock.
func (d *disk) progressOf(folder string) *progress {
	if d.partitions[folder] == nil {
		d.partitions[folder] = &progress{}
	}
	return d.partitions[folder]
}

// write runs one that appends some bytes to partitions, and reports whether it did. It does not if the volume is full
// or has failed.
func (d *disk) write(folders []string, size int64, do func()) bool {
	d.mu.Lock()
	d.incoming += size
	incoming, failure := d.incoming, d.failure
	for _, folder := range folders {
		d.progressOf(folder).writing++
	}
	d.mu.Unlock()

	allowed := failure == nil && d.hasRoom(incoming)
	if allowed {
		do()
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	d.incoming -= size
	for _, folder := range folders {
		p := d.partitions[folder]
		if p.writing, p.written = p.writing-1, p.written+1; p.writing == 0 && !p.known {
			delete(d.partitions, folder) // A client can name any number that do not exist.
		}
	}
	return allowed
}

// forget is for topics that were deleted or created, since a new topic has new folders.
func (d *disk) forget(topics []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.partitions, func(folder string, p *progress) bool {
		return p.writing == 0 && slices.Contains(topics, path.Base(path.Dir(folder)))
	})
}

// awaitPartitions returns when all that the broker has shown of some partitions is on the disk.
func (d *disk) awaitPartitions(folders []string) error {
	wanted := syncs{}
	d.mu.Lock()
	for _, folder := range folders {
		if p := d.partitions[folder]; p == nil || !p.isSynced() {
			wanted[folder] = func() error { return d.syncPartition(folder) }
		}
	}
	d.mu.Unlock()
	return d.rounds.await(wanted)
}

func (p *progress) isSynced() bool { return p.known && p.writing == 0 && p.synced == p.written }

func (d *disk) syncPartition(folder string) error {
	d.mu.Lock()
	p := d.progressOf(folder)
	before, failure := *p, d.failure
	d.mu.Unlock()
	if failure != nil || before.isSynced() {
		return failure
	}
	last, err := d.syncSegments(folder, before.segment)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	p.known, p.synced, p.segment = true, before.written, last
	return nil
}

// syncSegments syncs a partition from the segment that was its last, and returns the one that is its last now.
func (d *disk) syncSegments(folder, from string) (last string, err error) {
	names, err := d.Segments(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	} else if len(names) == 0 {
		return "", d.syncUnknownLayout()
	}
	last = names[len(names)-1]
	first, _ := slices.BinarySearch(names, from)
	if from == "" || first == len(names) { // The broker has synced older ones, as it sealed them.
		first = max(len(names)-2, 0)
	}
	if names = names[first:]; last != from { // A new file is lost unless each folder above it is synced too.
		names = append(names, folder, path.Dir(folder), volume.TopicsFolder)
	}
	for _, name := range names {
		if err := d.Sync(name); err != nil && !errors.Is(err, fs.ErrNotExist) { // It may have been deleted since.
			return "", err
		}
	}
	return last, nil
}

// syncUnknownLayout is for a release of the broker that keeps its files elsewhere on the volume.
func (d *disk) syncUnknownLayout() error { return d.fail(d.SyncAll()) }

// awaitFolder returns when it is on the disk which topics, or which groups, there are.
func (d *disk) awaitFolder(name string) error {
	return d.rounds.await(syncs{name: func() error {
		if err := d.failed(); err != nil {
			return err
		}
		return d.Sync(name)
	}})
}
