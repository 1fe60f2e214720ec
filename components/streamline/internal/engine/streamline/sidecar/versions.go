package sidecar

import (
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// notOffered marks a request that the sidecar does not offer at any version.
const notOffered = -1

// maxVersions holds the last version that works, for each request of which the broker advertises more versions. A
// client picks the highest version on offer, so it would otherwise pick a version that fails.
var maxVersions = map[kmsg.Key]int16{
	kmsg.ApiVersions:          3,
	kmsg.SASLHandshake:        1,  // Kafka has no later version.
	kmsg.Fetch:                12, // Later versions name topics by ID, and the broker has no topic IDs.
	kmsg.Produce:              12,
	kmsg.OffsetFetch:          7, // In later versions, the broker checks the ACLs of a group with an empty name.
	kmsg.DescribeLogDirs:      1,
	kmsg.DescribeClientQuotas: 0,

	// The broker cannot decode these requests, or cannot respond to them.
	kmsg.ConsumerGroupHeartbeat:       notOffered,
	kmsg.ConsumerGroupDescribe:        notOffered,
	kmsg.DescribeQuorum:               notOffered,
	kmsg.DescribeProducers:            notOffered,
	kmsg.DescribeTransactions:         notOffered,
	kmsg.ListTransactions:             notOffered,
	kmsg.DescribeUserSCRAMCredentials: notOffered,
	kmsg.AlterUserSCRAMCredentials:    notOffered,
	kmsg.AlterPartitionAssignments:    notOffered,
	kmsg.ListPartitionReassignments:   notOffered,
	kmsg.UpdateFeatures:               notOffered,
	kmsg.UnregisterBroker:             notOffered,

	// The broker accepts these requests from any user, whatever the ACLs say.
	kmsg.ControlledShutdown:      notOffered,
	kmsg.WriteTxnMarkers:         notOffered,
	kmsg.OffsetDelete:            notOffered,
	kmsg.AlterClientQuotas:       notOffered,
	kmsg.AlterReplicaLogDirs:     notOffered,
	kmsg.ElectLeaders:            notOffered,
	kmsg.CreateDelegationToken:   notOffered,
	kmsg.RenewDelegationToken:    notOffered,
	kmsg.ExpireDelegationToken:   notOffered,
	kmsg.DescribeDelegationToken: notOffered,

	// The broker would store a literal name as a prefix, and forget the change at a restart. ACLs come only from
	// StreamlineUsers.
	kmsg.CreateACLs: notOffered,
	kmsg.DeleteACLs: notOffered,

	// The broker would also delete the rest of the batch that contains the offset. And during the deletion, it keeps
	// the remaining records only in memory.
	kmsg.DeleteRecords: notOffered,
}

func isOffered(key kmsg.Key, version int16) bool {
	maxVersion, isLimited := maxVersions[key]
	return version >= 0 && (!isLimited || version <= maxVersion)
}

// apiVersions returns the broker's list of requests and versions, reduced to what works.
func (c *connection) apiVersions(request kafkawire.Request) ([]byte, error) {
	response, err := kafkawire.RoundTrip[*kmsg.ApiVersionsResponse](&c.upstream, &kmsg.ApiVersionsRequest{})
	if err != nil {
		return nil, err
	}
	response.ApiKeys = slices.DeleteFunc(response.ApiKeys, func(api kmsg.ApiVersionsResponseApiKey) bool {
		return !isOffered(kmsg.Key(api.ApiKey), api.MinVersion)
	})
	for i, api := range response.ApiKeys {
		if key := kmsg.Key(api.ApiKey); !isOffered(key, api.MaxVersion) {
			response.ApiKeys[i].MaxVersion = maxVersions[key]
		}
	}
	response.Version = request.Version
	if !isOffered(kmsg.ApiVersions, request.Version) { // This error makes the client ask again at a lower version.
		response.Version = 0
		response.ErrorCode = kerr.UnsupportedVersion.Code
	}
	return kafkawire.EncodeResponse(request.CorrelationID, response), nil
}

// describeConfigs asks the broker at version 0, the only version that works there. Later versions give each setting's
// source, so the sidecar derives the source from the flag IsDefault.
func (c *connection) describeConfigs(request kmsg.Request) (kmsg.Response, error) {
	request.SetVersion(0)
	response, err := kafkawire.RoundTrip[*kmsg.DescribeConfigsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	for _, resource := range response.Resources {
		for i, config := range resource.Configs {
			source := kmsg.ConfigSourceDynamicTopicConfig
			if config.IsDefault {
				source = kmsg.ConfigSourceDefaultConfig
			}
			resource.Configs[i].Source = source
		}
	}
	return response, nil
}
