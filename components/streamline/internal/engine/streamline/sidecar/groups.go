package sidecar

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// longestGroupID is the most bytes in the name of a folder.
const longestGroupID = 255

// isInvalidGroupID reports whether an ID cannot be the name of a folder. The broker uses it as a path, unchecked, so
// deleting the group ".." would delete every topic. Another name in its place would slip past the ACLs.
func isInvalidGroupID(id string) bool {
	return id == "" || id == "." || id == ".." || len(id) > longestGroupID || strings.ContainsAny(id, "/\x00") || !utf8.ValidString(id)
}

// refuseGroup returns the answer to a request about one group if that has an invalid ID, and otherwise nil.
func refuseGroup(request kmsg.Request) (kmsg.Response, error) {
	code := kerr.InvalidGroupID.Code
	var (
		group   string
		refusal kmsg.Response
	)
	switch r := request.(type) {
	case *kmsg.JoinGroupRequest:
		group, refusal = r.Group, &kmsg.JoinGroupResponse{ErrorCode: code, Generation: -1, Protocol: new(""), MemberID: r.MemberID}
	case *kmsg.SyncGroupRequest:
		group, refusal = r.Group, &kmsg.SyncGroupResponse{ErrorCode: code}
	case *kmsg.HeartbeatRequest:
		group, refusal = r.Group, &kmsg.HeartbeatResponse{ErrorCode: code}
	case *kmsg.LeaveGroupRequest:
		group, refusal = r.Group, &kmsg.LeaveGroupResponse{ErrorCode: code}
	case *kmsg.AddOffsetsToTxnRequest:
		group, refusal = r.Group, &kmsg.AddOffsetsToTxnResponse{ErrorCode: code}
	case *kmsg.OffsetFetchRequest:
		group, refusal = r.Group, failedOffsetFetch(r, code)
	case *kmsg.OffsetCommitRequest:
		group, refusal = r.Group, failedCommit(r, code)
	case *kmsg.TxnOffsetCommitRequest:
		group, refusal = r.Group, failedTransactionCommit(r, code)
	}
	if !isInvalidGroupID(group) {
		return nil, nil
	}
	return refusal, nil
}

func failedOffsetFetch(request *kmsg.OffsetFetchRequest, code int16) kmsg.Response {
	answer := &kmsg.OffsetFetchResponse{ErrorCode: code}
	for _, topic := range request.Topics { // Old versions have no other place for the error.
		result := kmsg.OffsetFetchResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			result.Partitions = append(result.Partitions,
				kmsg.OffsetFetchResponseTopicPartition{Partition: p, Offset: -1, LeaderEpoch: -1, Metadata: new(""), ErrorCode: code})
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer
}

func failedCommit(request *kmsg.OffsetCommitRequest, code int16) kmsg.Response {
	answer := &kmsg.OffsetCommitResponse{}
	for _, topic := range request.Topics {
		result := kmsg.OffsetCommitResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			result.Partitions = append(result.Partitions, kmsg.OffsetCommitResponseTopicPartition{Partition: p.Partition, ErrorCode: code})
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer
}

func failedTransactionCommit(request *kmsg.TxnOffsetCommitRequest, code int16) kmsg.Response {
	answer := &kmsg.TxnOffsetCommitResponse{}
	for _, topic := range request.Topics {
		result := kmsg.TxnOffsetCommitResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			result.Partitions = append(result.Partitions, kmsg.TxnOffsetCommitResponseTopicPartition{Partition: p.Partition, ErrorCode: code})
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer
}

func splitGroups(ids []string) (valid, invalid []string) {
	return slices.DeleteFunc(slices.Clone(ids), isInvalidGroupID),
		slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !isInvalidGroupID(id) })
}

func (c *session) describeGroups(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DescribeGroupsRequest)
	var invalid []string
	request.Groups, invalid = splitGroups(request.Groups)
	answer, err := kafkawire.Ask[*kmsg.DescribeGroupsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	for _, id := range invalid {
		group := kmsg.NewDescribeGroupsResponseGroup()
		group.Group, group.ErrorCode = id, kerr.InvalidGroupID.Code
		answer.Groups = append(answer.Groups, group)
	}
	return answer, nil
}

func (c *session) deleteGroups(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DeleteGroupsRequest)
	var invalid []string
	request.Groups, invalid = splitGroups(request.Groups)
	unlock := c.groups.own(request.Groups...)
	answer, err := kafkawire.Ask[*kmsg.DeleteGroupsResponse](&c.upstream, request)
	if unlock(); err == nil {
		err = c.disk.awaitFolder(volume.GroupsFolder)
	}
	if err != nil {
		return nil, err
	}
	for _, id := range invalid {
		answer.Groups = append(answer.Groups, kmsg.DeleteGroupsResponseGroup{Group: id, ErrorCode: kerr.InvalidGroupID.Code})
	}
	return answer, nil
}
