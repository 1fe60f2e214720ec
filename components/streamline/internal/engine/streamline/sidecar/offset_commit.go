package sidecar

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// The broker also rewrites a group's offsets when its members change. These say how long to wait for the end of that.
const offsetReads, offsetReadSpacing = 100, 10 * time.Millisecond

// commit acknowledges offsets when they are on the disk.
func (c *session) commit(body kmsg.Request) (kmsg.Response, error) {
	if refusal, err := refuseGroup(body); refusal != nil || err != nil {
		return refusal, err
	}
	request, _ := body.(*kmsg.OffsetCommitRequest)
	unlock := c.groups.share(request.Group)
	answer, err := kafkawire.Ask[*kmsg.OffsetCommitResponse](&c.upstream, request)
	if unlock(); err == nil && acknowledgesOffsets(answer) {
		folder := path.Join(volume.GroupsFolder, request.Group)
		err = c.disk.rounds.await(syncs{folder: func() error {
			defer c.groups.own(request.Group)()
			return c.disk.syncOffsets(folder)
		}})
	}
	if err != nil {
		return nil, err
	}
	return answer, nil
}

func acknowledgesOffsets(answer *kmsg.OffsetCommitResponse) bool {
	return slices.ContainsFunc(answer.Topics, func(topic kmsg.OffsetCommitResponseTopic) bool {
		return slices.ContainsFunc(topic.Partitions, func(p kmsg.OffsetCommitResponseTopicPartition) bool { return p.ErrorCode == 0 })
	})
}

// syncOffsets syncs a group's offsets, and a copy of them. The broker empties its own file for each later commit, and
// the launcher puts the copy back if a kill or a power cut comes just then.
func (d *disk) syncOffsets(folder string) error {
	if err := d.failed(); err != nil {
		return err
	}
	original, copied := path.Join(folder, volume.OffsetsFile), path.Join(folder, volume.OffsetsCopy)
	offsets, err := d.readWhole(original)
	if errors.Is(err, fs.ErrNotExist) {
		return d.syncUnknownLayout()
	} else if err != nil {
		return err
	}
	if err := errors.Join(d.Sync(original), d.Sync(volume.GroupsFolder)); err != nil {
		return err
	}
	return d.Replace(copied, offsets)
}

func (d *disk) readWhole(name string) ([]byte, error) {
	for range offsetReads {
		if content, err := d.ReadFile(name); err != nil || json.Valid(content) {
			return content, err
		}
		time.Sleep(offsetReadSpacing)
	}
	return nil, fmt.Errorf("the broker has left %s torn", name)
}
