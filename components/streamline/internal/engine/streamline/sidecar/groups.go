package sidecar

import (
	"strings"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// maxGroupIDBytes is the longest name that a folder can have.
const maxGroupIDBytes = 255

// isInvalidGroupID reports whether a group ID cannot be the name of a folder. The broker uses the ID as a path without
// checking it, so deleting the group ".." would delete every topic. The sidecar cannot substitute a safe name, because
// the broker would then check the ACLs of that other name.
func isInvalidGroupID(id string) bool {
	if id == "" || id == "." || id == ".." {
		return true
	}
	return len(id) > maxGroupIDBytes || strings.ContainsAny(id, "/\x00") || !utf8.ValidString(id)
}

// refuseInvalidGroup returns an error response if a request is about a group with an invalid ID, and otherwise nil.
func refuseInvalidGroup(request kmsg.Request) (kmsg.Response, error) {
	code := kerr.InvalidGroupID.Code
	var group string
	var refusal kmsg.Response
	switch r := request.(type) {
	case *kmsg.JoinGroupRequest:
		group = r.Group
		refusal = &kmsg.JoinGroupResponse{ErrorCode: code, Generation: -1, Protocol: new(""), MemberID: r.MemberID}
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

// failedOffsetFetch also puts the error on each partition, because old versions have no other place for it.
func failedOffsetFetch(request *kmsg.OffsetFetchRequest, code int16) kmsg.Response {
	response := &kmsg.OffsetFetchResponse{ErrorCode: code}
	for _, topic := range request.Topics {
		result := kmsg.OffsetFetchResponseTopic{Topic: topic.Topic}
		for _, partition := range topic.Partitions {
			result.Partitions = append(result.Partitions, kmsg.OffsetFetchResponseTopicPartition{
				Partition:   partition,
				Offset:      -1,
				LeaderEpoch: -1,
				Metadata:    new(""),
				ErrorCode:   code,
			})
		}
		response.Topics = append(response.Topics, result)
	}
	return response
}

func failedCommit(request *kmsg.OffsetCommitRequest, code int16) kmsg.Response {
	response := &kmsg.OffsetCommitResponse{}
	for _, topic := range request.Topics {
		result := kmsg.OffsetCommitResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			result.Partitions = append(result.Partitions,
				kmsg.OffsetCommitResponseTopicPartition{Partition: p.Partition, ErrorCode: code})
		}
		response.Topics = append(response.Topics, result)
	}
	return response
}

func failedTransactionCommit(request *kmsg.TxnOffsetCommitRequest, code int16) kmsg.Response {
	response := &kmsg.TxnOffsetCommitResponse{}
	for _, topic := range request.Topics {
		result := kmsg.TxnOffsetCommitResponseTopic{Topic: topic.Topic}
		for _, p := range topic.Partitions {
			result.Partitions = append(result.Partitions,
				kmsg.TxnOffsetCommitResponseTopicPartition{Partition: p.Partition, ErrorCode: code})
		}
		response.Topics = append(response.Topics, result)
	}
	return response
}

func splitGroups(ids []string) (valid, invalid []string) {
	for _, id := range ids {
		if isInvalidGroupID(id) {
			invalid = append(invalid, id)
		} else {
			valid = append(valid, id)
		}
	}
	return valid, invalid
}

// describeGroups passes on only the valid group IDs, and refuses the others.
func (c *connection) describeGroups(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DescribeGroupsRequest)
	valid, invalid := splitGroups(request.Groups)
	request.Groups = valid
	response, err := kafkawire.RoundTrip[*kmsg.DescribeGroupsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	for _, id := range invalid {
		group := kmsg.NewDescribeGroupsResponseGroup()
		group.Group = id
		group.ErrorCode = kerr.InvalidGroupID.Code
		response.Groups = append(response.Groups, group)
	}
	return response, nil
}

// deleteGroups passes on only the valid group IDs, and refuses the others. It responds when the deletion is on the
// disk.
func (c *connection) deleteGroups(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DeleteGroupsRequest)
	valid, invalid := splitGroups(request.Groups)
	request.Groups = valid
	unlock := c.groupLocks.lockExclusive(valid...)
	response, err := kafkawire.RoundTrip[*kmsg.DeleteGroupsResponse](&c.upstream, request)
	unlock()
	if err != nil {
		return nil, err
	}
	if err := c.disk.syncFolder(volume.GroupsFolder); err != nil {
		return nil, err
	}
	for _, id := range invalid {
		response.Groups = append(response.Groups,
			kmsg.DeleteGroupsResponseGroup{Group: id, ErrorCode: kerr.InvalidGroupID.Code})
	}
	return response, nil
}
