package usage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	groupsTimeout = 20 * time.Second
	// These two bound the offsets that are in memory at one time.
	groupsPerBatch = 200
	batchesAtOnce  = 3
	// No limit of a tenant covers its groups. So that they cannot fill the controller's memory, a group is not read if
	// its name is longer than maxGroupNameBytes, or if its coordinator has listed maxGroupsRead of its tenant's before it.
	maxGroupNameBytes = 1024
	maxGroupsRead     = 20_000
	// listingWait is how long a listing waits for another, which may be from a broker that hangs.
	listingWait = 2 * time.Second
)

// These are the types of group that commit offsets, as Kafka lists them.
const (
	classicGroup  = "classic"
	consumerGroup = "consumer"
	streamsGroup  = "streams"
)

// listedGroup is a group as its coordinator lists it.
type listedGroup struct {
	name, tenant string
	// membership is the group's type if the group has members, and is otherwise empty.
	membership string
}

// groupReader reads the groups of one coordinator into a tally.
type groupReader struct {
	broker
	tally *tally
	// turns is shared by the readers, and has an entry for each batch that is being read.
	turns chan struct{}
	// listing is shared too, and has an entry while a list of groups is being read. Such a list can be large.
	listing chan struct{}
}

// readGroups takes one request for each broker, and at most four more for each batch of groups.
func readGroups(ctx context.Context, brokers []broker, t *tally) error {
	ctx, cancel := context.WithTimeout(ctx, groupsTimeout)
	defer cancel()
	turns, listing := make(chan struct{}, batchesAtOnce), make(chan struct{}, 1)
	var reading errgroup.Group
	for _, b := range brokers {
		reader := groupReader{broker: b, tally: t, turns: turns, listing: listing}
		reading.Go(func() error { return failureOf(b, reader.readAll(ctx)) })
	}
	return reading.Wait()
}

func (r groupReader) readAll(ctx context.Context) error {
	groups, counts, err := r.list(ctx)
	if err != nil {
		return err
	}
	r.tally.addListing(r.id, counts)
	for batch := range slices.Chunk(groups, groupsPerBatch) {
		if r.readBatch(ctx, batch) != nil {
			err = cmp.Or(err, r.readEachTenant(ctx, batch))
		}
	}
	return err
}

// list returns the groups to read by tenant, and first the tenants that have the fewest. If time runs out, it does so
// for the tenant that has the most. counts has the number of all of each tenant's groups.
func (r groupReader) list(ctx context.Context) (groups []listedGroup, counts map[string]int, err error) {
	select {
	case r.listing <- struct{}{}:
		defer func() { <-r.listing }()
	case <-time.After(listingWait):
	}
	response, err := kafkaclient.Send[*kmsg.ListGroupsResponse](ctx, r.Client, &kmsg.ListGroupsRequest{})
	if err != nil {
		return nil, nil, err
	}
	counts = map[string]int{}
	for _, listed := range response.Groups {
		// Kafka Connect's workers and share consumers also form groups. A group that only commits has no protocol.
		if !slices.Contains([]string{"", consumerGroup, streamsGroup}, listed.ProtocolType) {
			continue
		}
		group := listedGroup{name: listed.Group, tenant: r.tally.tenantOf(listed.Group)}
		if listed.GroupState != "Empty" {
			group.membership = listed.GroupType
		}
		counts[group.tenant]++
		if len(group.name) <= maxGroupNameBytes && counts[group.tenant] <= maxGroupsRead {
			groups = append(groups, group)
		}
	}
	slices.SortFunc(groups, func(a, b listedGroup) int {
		return cmp.Or(cmp.Compare(counts[a.tenant], counts[b.tenant]), cmp.Compare(a.tenant, b.tenant))
	})
	return groups, counts, kafkaclient.RefusalOf(response.ErrorCode, nil)
}

// readEachTenant tries a failed batch again in parts, since one tenant's groups can make a response too large.
func (r groupReader) readEachTenant(ctx context.Context, batch []listedGroup) (err error) {
	for len(batch) > 0 {
		count := slices.IndexFunc(batch, func(group listedGroup) bool { return group.tenant != batch[0].tenant })
		if count < 0 {
			count = len(batch)
		}
		err = cmp.Or(err, r.readBatch(ctx, batch[:count]))
		batch = batch[count:]
	}
	return err
}

// readBatch adds nothing to the tally if it returns an error.
func (r groupReader) readBatch(ctx context.Context, batch []listedGroup) error {
	r.turns <- struct{}{}
	defer func() { <-r.turns }()
	if err := ctx.Err(); err != nil {
		return err
	}
	members, err := r.countMembers(ctx, batch)
	if err != nil {
		return err
	}
	request := &kmsg.OffsetFetchRequest{}
	for _, group := range batch {
		request.Groups = append(request.Groups, kmsg.OffsetFetchRequestGroup{Group: group.name, MemberEpoch: -1})
	}
	response, err := kafkaclient.Send[*kmsg.OffsetFetchResponse](ctx, r.Client, request)
	if err != nil {
		return err
	}
	for _, group := range response.Groups {
		if count, isKnown := members[group.Group]; isKnown && group.ErrorCode == 0 {
			r.tally.addGroup(group.Group, count, group.Topics)
		}
	}
	return nil
}

// memberCounts has the number of members of each group that its coordinator has described.
type memberCounts map[string]int

func (c memberCounts) record(group string, errorCode int16, members int) {
	if errorCode == 0 {
		c[group] = members
	}
}

// countMembers takes a request for each type of group, since Kafka describes each type through a request of its own.
func (r groupReader) countMembers(ctx context.Context, batch []listedGroup) (memberCounts, error) {
	counts, byType := memberCounts{}, map[string][]string{}
	for _, group := range batch {
		if group.membership == "" {
			counts[group.name] = 0
		}
		byType[group.membership] = append(byType[group.membership], group.name)
	}
	for groupType, request := range map[string]kmsg.Request{
		classicGroup:  &kmsg.DescribeGroupsRequest{Groups: byType[classicGroup]},
		consumerGroup: &kmsg.ConsumerGroupDescribeRequest{Groups: byType[consumerGroup]},
		streamsGroup:  &kmsg.StreamsGroupDescribeRequest{Groups: byType[streamsGroup]},
	} {
		if len(byType[groupType]) == 0 {
			continue
		}
		response, err := kafkaclient.Send[kmsg.Response](ctx, r.Client, request)
		if err != nil {
			return nil, err
		}
		counts.recordAll(response)
	}
	return counts, nil
}

func (c memberCounts) recordAll(response kmsg.Response) {
	switch described := response.(type) {
	case *kmsg.DescribeGroupsResponse:
		for _, group := range described.Groups {
			c.record(group.Group, group.ErrorCode, len(group.Members))
		}
	case *kmsg.ConsumerGroupDescribeResponse:
		for _, group := range described.Groups {
			c.record(group.Group, group.ErrorCode, len(group.Members))
		}
	case *kmsg.StreamsGroupDescribeResponse:
		for _, group := range described.Groups {
			c.record(group.Group, group.ErrorCode, len(group.Members))
		}
	}
}
