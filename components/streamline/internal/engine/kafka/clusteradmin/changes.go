package clusteradmin

import (
	"cmp"
	"context"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// ReassignPartitions starts or cancels moves.
func (c *Client) ReassignPartitions(ctx context.Context, moves []planner.Move) error {
	request := kmsg.NewPtrAlterPartitionAssignmentsRequest()
	request.AllowReplicationFactorChange = true
	request.TimeoutMillis = kafkaclient.BrokerTimeoutMillis
	for _, move := range moves {
		request.Topics = append(request.Topics, kmsg.AlterPartitionAssignmentsRequestTopic{
			Topic: move.Topic,
			Partitions: []kmsg.AlterPartitionAssignmentsRequestTopicPartition{
				{Partition: move.Partition, Replicas: move.Replicas},
			},
		})
	}
	response, err := kafkaclient.Send[*kmsg.AlterPartitionAssignmentsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	err = kafkaclient.RefusalOf(response.ErrorCode, response.ErrorMessage)
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, p.ErrorMessage))
		}
	}
	return err
}

// ElectUncleanLeaders gives each of the partitions a leader, even a replica that is not in sync. It leaves a partition
// alone if that has a leader already. The partitions are by topic.
func (c *Client) ElectUncleanLeaders(ctx context.Context, partitions map[string][]int32) error {
	const uncleanElection = 1
	request := &kmsg.ElectLeadersRequest{ElectionType: uncleanElection, TimeoutMillis: kafkaclient.BrokerTimeoutMillis}
	for name, numbers := range partitions {
		request.Topics = append(request.Topics, kmsg.ElectLeadersRequestTopic{Topic: name, Partitions: numbers})
	}
	response, err := kafkaclient.Send[*kmsg.ElectLeadersResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	err = kafkaclient.RefusalOf(response.ErrorCode, nil)
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			if p.ErrorCode != kerr.ElectionNotNeeded.Code {
				err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, p.ErrorMessage))
			}
		}
	}
	return err
}

// UnregisterBroker makes the cluster forget a broker. Kafka does not check that the broker holds no replicas.
func (c *Client) UnregisterBroker(ctx context.Context, id int32) error {
	request := &kmsg.UnregisterBrokerRequest{BrokerID: id}
	response, err := kafkaclient.Send[*kmsg.UnregisterBrokerResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	return kafkaclient.RefusalOf(response.ErrorCode, response.ErrorMessage)
}

// UpgradeMetadataVersion raises the cluster's metadata version. That cannot be undone.
func (c *Client) UpgradeMetadataVersion(ctx context.Context, version planner.MetadataVersion) error {
	const upgradeOnly = 1
	response, err := kafkaclient.Send[*kmsg.UpdateFeaturesResponse](ctx, c.Client, &kmsg.UpdateFeaturesRequest{
		TimeoutMillis: kafkaclient.BrokerTimeoutMillis,
		FeatureUpdates: []kmsg.UpdateFeaturesRequestFeatureUpdate{
			{Feature: metadataVersionFeature, MaxVersionLevel: int16(version), UpgradeType: upgradeOnly},
		},
	})
	if err != nil {
		return err
	}
	return kafkaclient.RefusalOf(response.ErrorCode, response.ErrorMessage)
}
