package kafkaclient

import (
	"cmp"
	"context"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// These are Kafka's names for the owner of a quota, and for the two quotas that Kingpost manages.
const (
	userEntity   = "user"
	produceQuota = "producer_byte_rate"
	consumeQuota = "consumer_byte_rate"
)

// readQuotas returns the quotas of each user, by principal. It leaves out the default quota, which names no user.
func (c *Client) readQuotas(ctx context.Context) (map[string]access.Quotas, error) {
	quotas := map[string]access.Quotas{}
	anyUser := kmsg.DescribeClientQuotasRequestComponent{EntityType: userEntity, MatchType: kmsg.QuotasMatchTypeAny}
	response, err := Send[*kmsg.DescribeClientQuotasResponse](ctx, c, &kmsg.DescribeClientQuotasRequest{
		Components: []kmsg.DescribeClientQuotasRequestComponent{anyUser},
		Strict:     true,
	})
	if err != nil {
		return quotas, err
	}
	for _, entry := range response.Entries {
		if len(entry.Entity) != 1 || entry.Entity[0].Name == nil {
			continue
		}
		values := map[string]int64{}
		for _, value := range entry.Values {
			values[value.Key] = int64(value.Value)
		}
		quotas[*entry.Entity[0].Name] = access.Quotas{Produce: values[produceQuota], Consume: values[consumeQuota]}
	}
	return quotas, RefusalOf(response.ErrorCode, response.ErrorMessage)
}

// toQuotaEntries converts quotas, which are by principal, to Kafka's form. A rate of zero removes that quota.
func toQuotaEntries(quotasByPrincipal map[string]access.Quotas) []kmsg.AlterClientQuotasRequestEntry {
	var entries []kmsg.AlterClientQuotasRequestEntry
	for principal, quotas := range quotasByPrincipal {
		entries = append(entries, kmsg.AlterClientQuotasRequestEntry{
			Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: userEntity, Name: &principal}},
			Ops: []kmsg.AlterClientQuotasRequestEntryOp{
				{Key: produceQuota, Value: float64(quotas.Produce), Remove: quotas.Produce == 0},
				{Key: consumeQuota, Value: float64(quotas.Consume), Remove: quotas.Consume == 0},
			},
		})
	}
	return entries
}

func (c *Client) alterQuotas(ctx context.Context, entries []kmsg.AlterClientQuotasRequestEntry) error {
	response, err := Send[*kmsg.AlterClientQuotasResponse](ctx, c, &kmsg.AlterClientQuotasRequest{Entries: entries})
	if err != nil {
		return err
	}
	for _, result := range response.Entries {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}
