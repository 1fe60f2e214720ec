package sidecar

import (
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// withdrawn marks a request that is not offered at all.
const withdrawn = -1

// highest holds the last version that works, where the broker offers more. A client would pick one that does not.
var highest = map[kmsg.Key]int16{
	kmsg.ApiVersions:          3,
	kmsg.SASLHandshake:        1,  // Kafka has no later one.
	kmsg.Fetch:                12, // It does not know topics by ID.
	kmsg.Produce:              12,
	kmsg.OffsetFetch:          7, // It checks the ACL of a group with no name.
	kmsg.DescribeLogDirs:      1,
	kmsg.DescribeClientQuotas: 0,

	// It cannot read or answer these.
	kmsg.ConsumerGroupHeartbeat: withdrawn, kmsg.ConsumerGroupDescribe: withdrawn, kmsg.DescribeQuorum: withdrawn,
	kmsg.DescribeProducers: withdrawn, kmsg.DescribeTransactions: withdrawn, kmsg.ListTransactions: withdrawn,
	kmsg.DescribeUserSCRAMCredentials: withdrawn, kmsg.AlterUserSCRAMCredentials: withdrawn,
	kmsg.AlterPartitionAssignments: withdrawn, kmsg.ListPartitionReassignments: withdrawn,
	kmsg.UpdateFeatures: withdrawn, kmsg.UnregisterBroker: withdrawn,

	// It takes these from any user, whatever the ACLs.
	kmsg.ControlledShutdown: withdrawn, kmsg.WriteTxnMarkers: withdrawn, kmsg.OffsetDelete: withdrawn,
	kmsg.AlterClientQuotas: withdrawn, kmsg.AlterReplicaLogDirs: withdrawn, kmsg.ElectLeaders: withdrawn,
	kmsg.CreateDelegationToken: withdrawn, kmsg.RenewDelegationToken: withdrawn, kmsg.ExpireDelegationToken: withdrawn,
	kmsg.DescribeDelegationToken: withdrawn,

	// It would store a whole name as a prefix, and forget both at a restart. ACLs come from StreamlineUsers.
	kmsg.CreateACLs: withdrawn, kmsg.DeleteACLs: withdrawn,

	// It would also delete the rest of the batch at the offset, and holds the records that stay only in memory meanwhile.
	kmsg.DeleteRecords: withdrawn,
}

func offered(key kmsg.Key, version int16) bool {
	limit, limited := highest[key]
	return version >= 0 && (!limited || version <= limit)
}

func (c *session) versions(request kafkawire.Request) ([]byte, error) {
	answer, err := kafkawire.Ask[*kmsg.ApiVersionsResponse](&c.upstream, &kmsg.ApiVersionsRequest{})
	if err != nil {
		return nil, err
	}
	answer.ApiKeys = slices.DeleteFunc(answer.ApiKeys, func(api kmsg.ApiVersionsResponseApiKey) bool { return !offered(kmsg.Key(api.ApiKey), api.MinVersion) })
	for i, api := range answer.ApiKeys {
		if !offered(kmsg.Key(api.ApiKey), api.MaxVersion) {
			answer.ApiKeys[i].MaxVersion = highest[kmsg.Key(api.ApiKey)]
		}
	}
	if answer.Version = request.Version; !offered(kmsg.ApiVersions, request.Version) {
		answer.Version, answer.ErrorCode = 0, kerr.UnsupportedVersion.Code // The client then asks again.
	}
	return kafkawire.Answer(request.ID, answer), nil
}

// describeConfigs asks at the only version that the broker can answer.
func (c *session) describeConfigs(request kmsg.Request) (kmsg.Response, error) {
	request.SetVersion(0)
	answer, err := kafkawire.Ask[*kmsg.DescribeConfigsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	for _, resource := range answer.Resources {
		for i, setting := range resource.Configs {
			if resource.Configs[i].Source = kmsg.ConfigSourceDynamicTopicConfig; setting.IsDefault {
				resource.Configs[i].Source = kmsg.ConfigSourceDefaultConfig
			}
		}
	}
	return answer, nil
}
