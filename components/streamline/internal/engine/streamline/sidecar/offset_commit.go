package sidecar

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// The broker also rewrites a group's offsets file when the group's members change. These constants say how long to wait
// for such a write to finish.
const (
	offsetsReadAttempts = 100
	offsetsReadInterval = 10 * time.Millisecond
)

// commitOffsets acknowledges a commit only when the offsets are on the disk.
func (c *connection) commitOffsets(body kmsg.Request) (kmsg.Response, error) {
	if refusal, err := refuseInvalidGroup(body); refusal != nil || err != nil {
		return refusal, err
	}
	request, _ := body.(*kmsg.OffsetCommitRequest)
	unlock := c.groupLocks.lockShared(request.Group)
	response, err := kafkawire.RoundTrip[*kmsg.OffsetCommitResponse](&c.upstream, request)
	unlock()
	if err != nil {
		return nil, err
	}
	if acknowledgesOffsets(response) {
		if err := c.syncGroup(request.Group); err != nil {
			return nil, err
		}
	}
	return response, nil
}

func acknowledgesOffsets(response *kmsg.OffsetCommitResponse) bool {
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			if p.ErrorCode == 0 {
				return true
			}
		}
	}
	return false
}

// syncGroup returns when a group's offsets are on the disk. No other commit can rewrite them during the sync.
func (c *connection) syncGroup(group string) error {
	folder := path.Join(volume.GroupsFolder, group)
	return c.disk.syncer.sync(syncFuncs{folder: func() error {
		unlock := c.groupLocks.lockExclusive(group)
		defer unlock()
		return c.disk.syncOffsets(folder)
	}})
}

// syncOffsets syncs a group's offsets file, and writes a synced copy of it. The broker empties its own file at each
// later commit. If a kill or a power cut comes at that moment, the launcher restores the offsets from the copy.
func (d *disk) syncOffsets(folder string) error {
	if err := d.currentFailure(); err != nil {
		return err
	}
	offsetsFile := path.Join(folder, volume.OffsetsFile)
	offsets, err := d.readCompleteJSON(offsetsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return d.syncUnknownLayout()
	}
	if err != nil {
		return err
	}
	if err := errors.Join(d.Sync(offsetsFile), d.Sync(volume.GroupsFolder)); err != nil {
		return err
	}
	return d.Replace(path.Join(folder, volume.OffsetsCopyFile), offsets)
}

// readCompleteJSON reads a file, and tries again while the broker is still writing it.
func (d *disk) readCompleteJSON(name string) ([]byte, error) {
	for range offsetsReadAttempts {
		if content, err := d.ReadFile(name); err != nil || json.Valid(content) {
			return content, err
		}
		time.Sleep(offsetsReadInterval)
	}
	return nil, fmt.Errorf("the broker has not finished writing %s", name)
}
