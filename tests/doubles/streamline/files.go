package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const topicsFolder, groupsFolder = "topics", "consumer_offsets"

// files keeps the broker's data folder, with the broker's faults: it uses a group's ID as a path, loads only groups
// that have had a member, and does not start with a partly written file. The segments stay empty, since kfake keeps
// the records.
type files struct {
	root *os.Root

	mu     sync.Mutex
	groups map[string][]commit
}

type commit struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	Offset    int64  `json:"offset"`
	Metadata  string `json:"metadata"`
	Time      int64  `json:"commit_timestamp"`
}

type offsets struct {
	Offsets []commit `json:"offsets"`
}

func openFiles(data string) (*files, error) {
	root, err := os.OpenRoot(data)
	if err != nil {
		return nil, err
	}
	f := &files{root: root, groups: map[string][]commit{}}
	found, err := fs.Glob(root.FS(), "*/*/metadata.json")
	for _, name := range found {
		err = errors.Join(err, f.read(name, &struct{}{}))
		if folder := path.Dir(name); path.Dir(folder) == groupsFolder {
			var stored offsets
			err = errors.Join(err, f.read(folder+"/offsets.json", &stored))
			f.groups[path.Base(folder)] = stored.Offsets
		}
	}
	return f, err
}

func (f *files) read(name string, into any) error {
	content, err := f.root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := errors.Join(err, json.Unmarshal(content, into)); err != nil {
		return fmt.Errorf("failed to parse %s: %w", name, err)
	}
	return nil
}

func (f *files) write(name string, value any) error {
	content, err := json.Marshal(value)
	return errors.Join(err, f.root.MkdirAll(path.Dir(name), 0o775), f.root.WriteFile(name, content, 0o664))
}

// answer handles the requests about groups and their offsets, and returns nil for any other request.
func (f *files) answer(request kmsg.Request) (kmsg.Response, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch r := request.(type) {
	case *kmsg.OffsetCommitRequest:
		return f.commit(r), nil
	case *kmsg.OffsetFetchRequest:
		return f.fetchOffsets(r), nil
	case *kmsg.JoinGroupRequest:
		return nil, f.write(path.Join(groupsFolder, r.Group, "metadata.json"), map[string]string{"group_id": r.Group})
	case *kmsg.DeleteGroupsRequest:
		answer := &kmsg.DeleteGroupsResponse{}
		for _, group := range r.Groups {
			delete(f.groups, group)
			answer.Groups = append(answer.Groups, kmsg.DeleteGroupsResponseGroup{Group: group})
			if err := f.root.RemoveAll(path.Join(groupsFolder, group)); err != nil {
				return nil, err
			}
		}
		return answer, nil
	}
	return nil, nil
}

func (f *files) commit(request *kmsg.OffsetCommitRequest) kmsg.Response {
	answer, group := &kmsg.OffsetCommitResponse{}, request.Group
	for _, topic := range request.Topics {
		result := kmsg.OffsetCommitResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			others := slices.DeleteFunc(f.groups[group], func(c commit) bool {
				return c.Topic == topic.Topic && c.Partition == p.Partition
			})
			f.groups[group] = append(others, commit{Topic: topic.Topic, Partition: p.Partition, Offset: p.Offset})
			outcome := kmsg.OffsetCommitResponseTopicPartition{Partition: p.Partition}
			if f.write(path.Join(groupsFolder, group, "offsets.json"), offsets{f.groups[group]}) != nil {
				outcome.ErrorCode = kerr.OffsetOutOfRange.Code
			}
			result.Partitions = append(result.Partitions, outcome)
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer
}

func (f *files) fetchOffsets(request *kmsg.OffsetFetchRequest) kmsg.Response {
	answer := &kmsg.OffsetFetchResponse{}
	for _, topic := range request.Topics {
		result := kmsg.OffsetFetchResponseTopic{Topic: topic.Topic}
		for _, partition := range topic.Partitions {
			found := kmsg.OffsetFetchResponseTopicPartition{Partition: partition, Offset: -1, LeaderEpoch: -1, Metadata: new("")}
			for _, c := range f.groups[request.Group] {
				if c.Topic == topic.Topic && c.Partition == partition {
					found.Offset = c.Offset
				}
			}
			result.Partitions = append(result.Partitions, found)
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer
}

// mirrorTopics gives the topics in one of kfake's answers their files, or removes the files.
func (f *files) mirrorTopics(response kmsg.Response) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch r := response.(type) {
	case *kmsg.CreateTopicsResponse:
		for _, topic := range r.Topics {
			if topic.ErrorCode == 0 {
				name := path.Join(topicsFolder, topic.Topic, "metadata.json")
				err = errors.Join(err, f.write(name, map[string]string{"name": topic.Topic}))
			}
		}
	case *kmsg.DeleteTopicsResponse:
		for _, topic := range r.Topics {
			if topic.ErrorCode == 0 && topic.Topic != nil {
				err = errors.Join(err, f.root.RemoveAll(path.Join(topicsFolder, *topic.Topic)))
			}
		}
	case *kmsg.ProduceResponse:
		for _, topic := range r.Topics {
			err = errors.Join(err, f.createSegments(topic))
		}
	}
	return err
}

// createSegments gives an empty segment to each partition that has taken its first records.
func (f *files) createSegments(topic kmsg.ProduceResponseTopic) (err error) {
	for _, p := range topic.Partitions {
		folder := fmt.Sprintf("%s/%s/partition-%d", topicsFolder, topic.Topic, p.Partition)
		if _, missing := f.root.Stat(folder); p.ErrorCode == 0 && missing != nil {
			segment := fmt.Sprintf("%s/%020d.segment", folder, 0)
			err = errors.Join(err, f.root.MkdirAll(folder, 0o775), f.root.WriteFile(segment, nil, 0o664))
		}
	}
	return err
}
