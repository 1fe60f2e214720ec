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

// reservedBytes is the space that records must leave free on the volume, for offsets, indexes and the repairs at the
// next start.
const reservedBytes = 16 << 20

// disk makes the broker's writes survive a power cut. When the broker responds, it has handed the records to the
// kernel, but it syncs a segment only when that segment is full.
//
// disk syncs single files. A sync of the whole file system would wait for every pod on the node that shares it, and
// before Linux 5.17 such a sync does not report every failure.
type disk struct {
	*volume.Volume
	log       *slog.Logger
	freeBytes func() (int64, error)
	syncer    syncBatcher

	// mu guards the fields below.
	mu sync.Mutex
	// partitions is keyed by each partition's folder. A partition that has no entry may have unsynced writes.
	partitions map[string]*syncProgress
	// incomingBytes counts the bytes that the broker is writing right now.
	incomingBytes int64
	// failure stays set until the broker restarts, because no later success can be trusted. The kernel reports a failed
	// write only once and then drops its pages, and the broker keeps appending after a half-written entry.
	failure error
	// lastFailure and failedAt outlast that restart, so that the controller can still learn of the failure.
	lastFailure error
	failedAt    time.Time
}

// syncProgress tracks how much of a partition is on the disk.
type syncProgress struct {
	// writing counts the writes in progress.
	writing int64
	// written counts the finished writes.
	written int64
	// synced counts the finished writes that are on the disk.
	synced int64
	// everSynced means that the partition has been synced at least once.
	everSynced bool
	// lastSegment is the newest segment that the last sync found.
	lastSegment string
}

func (p *syncProgress) isSynced() bool {
	return p.everSynced && p.writing == 0 && p.synced == p.written
}

func newDisk(data *volume.Volume, m metrics, log *slog.Logger) *disk {
	d := &disk{log: log, freeBytes: data.FreeBytes, partitions: map[string]*syncProgress{}}
	measuredSync := func(file *os.File) error {
		start := time.Now()
		err := data.SyncFile(file)
		m.syncs.Inc()
		m.syncSeconds.Add(time.Since(start).Seconds())
		return d.recordFailure(err)
	}
	d.Volume = &volume.Volume{Root: data.Root, SyncFile: measuredSync}
	return d
}

// recordFailure stops all acknowledgements, unless err is nil. It returns err.
func (d *disk) recordFailure(err error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil && d.failure == nil {
		d.failure = fmt.Errorf("the volume has failed a write: %w", err)
		d.lastFailure = d.failure
		d.failedAt = time.Now()
		d.log.Error("No write is acknowledged until the broker has restarted", "cause", d.failure)
	}
	return err
}

// currentFailure returns nil unless a write has failed since the broker started.
func (d *disk) currentFailure() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.failure
}

// recentFailure describes the last failed write, or returns "" if no write has failed within the last hour.
func (d *disk) recentFailure() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lastFailure == nil || time.Since(d.failedAt) > time.Hour {
		return ""
	}
	return d.lastFailure.Error()
}

// clearFailure is called when the broker has exited. The launcher repairs the files before the broker starts again.
func (d *disk) clearFailure() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.failure = nil
}

// hasRoom reports whether size more bytes fit on the volume. It is also true if the free space is unknown.
func (d *disk) hasRoom(size int64) bool {
	free, err := d.freeBytes()
	return err != nil || free-size >= reservedBytes
}

// progressLocked returns a partition's entry, and creates it if necessary. The caller must hold d.mu.
func (d *disk) progressLocked(folder string) *syncProgress {
	if d.partitions[folder] == nil {
		d.partitions[folder] = &syncProgress{}
	}
	return d.partitions[folder]
}

// write calls appendRecords, which makes the broker append size bytes to the partitions in the folders. If the volume
// is full or has failed, write returns false without calling it.
func (d *disk) write(folders []string, size int64, appendRecords func()) bool {
	incoming, failure := d.beginWrite(folders, size)
	defer d.endWrite(folders, size)
	if failure != nil || !d.hasRoom(incoming) {
		return false
	}
	appendRecords()
	return true
}

// beginWrite returns the bytes of all writes in progress, including this write, and the current failure.
func (d *disk) beginWrite(folders []string, size int64) (incoming int64, failure error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.incomingBytes += size
	for _, folder := range folders {
		d.progressLocked(folder).writing++
	}
	return d.incomingBytes, d.failure
}

func (d *disk) endWrite(folders []string, size int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.incomingBytes -= size
	for _, folder := range folders {
		p := d.partitions[folder]
		p.writing--
		p.written++
		// A client can name any number of partitions that do not exist, so only a synced partition keeps its entry.
		if p.writing == 0 && !p.everSynced {
			delete(d.partitions, folder)
		}
	}
}

// forgetTopics drops the progress of topics that were deleted or created. A new topic has new folders to sync.
func (d *disk) forgetTopics(topics []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.partitions, func(folder string, p *syncProgress) bool {
		return p.writing == 0 && slices.Contains(topics, path.Base(path.Dir(folder)))
	})
}

// syncPartitions returns when every record that the broker has written to the partitions so far is on the disk.
func (d *disk) syncPartitions(folders []string) error {
	needed := syncFuncs{}
	d.mu.Lock()
	for _, folder := range folders {
		if p := d.partitions[folder]; p == nil || !p.isSynced() {
			needed[folder] = func() error { return d.syncPartition(folder) }
		}
	}
	d.mu.Unlock()
	return d.syncer.sync(needed)
}

func (d *disk) syncPartition(folder string) error {
	d.mu.Lock()
	p := d.progressLocked(folder)
	before := *p
	failure := d.failure
	d.mu.Unlock()
	if failure != nil || before.isSynced() {
		return failure
	}
	lastSegment, err := d.syncSegments(folder, before.lastSegment)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	p.everSynced = true
	p.synced = before.written // A write that finished during the sync may not be on the disk.
	p.lastSegment = lastSegment
	return nil
}

// syncSegments syncs a partition's segments, starting with the segment that was the newest at the previous sync. It
// returns the segment that is the newest now.
func (d *disk) syncSegments(folder, previous string) (newest string, err error) {
	segments, err := d.Segments(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if len(segments) == 0 {
		return "", d.syncUnknownLayout()
	}
	newest = segments[len(segments)-1]
	first, _ := slices.BinarySearch(segments, previous)
	if previous == "" || first == len(segments) {
		first = max(len(segments)-2, 0) // The broker synced the older segments when it closed them.
	}
	toSync := segments[first:]
	if newest != previous { // A new file survives a power cut only if each folder above it is synced too.
		toSync = append(toSync, folder, path.Dir(folder), volume.TopicsFolder)
	}
	for _, name := range toSync {
		if err := d.Sync(name); err != nil && !errors.Is(err, fs.ErrNotExist) { // The file may have been deleted since.
			return "", err
		}
	}
	return newest, nil
}

// syncUnknownLayout syncs the whole file system. That is the fallback for a release of the broker that keeps its files
// elsewhere on the volume.
func (d *disk) syncUnknownLayout() error { return d.recordFailure(d.SyncAll()) }

// syncFolder returns when the list of names in a folder is on the disk, such as the list of topics or of groups.
func (d *disk) syncFolder(name string) error {
	return d.syncer.sync(syncFuncs{name: func() error {
		if err := d.currentFailure(); err != nil {
			return err
		}
		return d.Sync(name)
	}})
}
