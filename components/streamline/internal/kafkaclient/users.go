package kafkaclient

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

const (
	userPrefix                 = "User:"
	produceQuota, consumeQuota = "producer_byte_rate", "consumer_byte_rate"
	// mostEntries keeps a request below what Kafka's controller takes in one go.
	mostEntries = 1000
)

// mechanisms are in the order of Kafka's numbers for them.
var mechanisms = []access.Method{"", access.Scram256, access.Scram512}

// ReadUsers returns all that a Kafka broker holds for named users.
func (c *Client) ReadUsers(ctx context.Context) (access.ActualUsers, error) {
	books := access.ActualUsers{Quotas: map[string]access.Quotas{}}
	var err error
	if books.Rules, err = c.Rules(ctx); err != nil {
		return books, err
	}
	if books.Passwords, err = c.Passwords(ctx); err != nil {
		return books, err
	}
	quotas, err := Send[*kmsg.DescribeClientQuotasResponse](ctx, c, &kmsg.DescribeClientQuotasRequest{
		Components: []kmsg.DescribeClientQuotasRequestComponent{{EntityType: "user", MatchType: kmsg.QuotasMatchTypeAny}}, Strict: true,
	})
	if err != nil {
		return books, err
	}
	for _, entry := range quotas.Entries {
		values := map[string]int64{}
		for _, value := range entry.Values {
			values[value.Key] = int64(value.Value)
		}
		if len(entry.Entity) == 1 && entry.Entity[0].Name != nil {
			books.Quotas[*entry.Entity[0].Name] = access.Quotas{Produce: values[produceQuota], Consume: values[consumeQuota]}
		}
	}
	return books, RefusalOf(quotas.ErrorCode, quotas.ErrorMessage)
}

// Passwords returns the kinds of password that this broker has for each user.
func (c *Client) Passwords(ctx context.Context) (map[string][]access.Method, error) {
	answer, err := Send[*kmsg.DescribeUserSCRAMCredentialsResponse](ctx, c, &kmsg.DescribeUserSCRAMCredentialsRequest{})
	if err != nil {
		return nil, err
	}
	passwords := map[string][]access.Method{}
	for _, user := range answer.Results {
		for _, info := range user.CredentialInfos {
			if info.Mechanism > 0 && int(info.Mechanism) < len(mechanisms) {
				passwords[user.User] = append(passwords[user.User], mechanisms[info.Mechanism])
			}
		}
	}
	return passwords, RefusalOf(answer.ErrorCode, answer.ErrorMessage)
}

// ChangeUsers makes some corrections, and goes on after a *Refusal. Denials come first and go last, so that no user can do
// more on the way than before or after.
func (c *Client) ChangeUsers(ctx context.Context, corrections access.UserChanges) error {
	added, removed := corrections.Added, corrections.Removed
	var refused error
	for _, step := range []func() error{
		func() error { return inParts(ctx, aclsOf(added, true), c.createACLs) },
		func() error { return inParts(ctx, aclsOf(added, false), c.createACLs) },
		func() error { return inParts(ctx, aclsOf(removed, false), c.deleteACLs) },
		func() error { return inParts(ctx, aclsOf(removed, true), c.deleteACLs) },
		func() error { return inParts(ctx, quotaEntries(corrections.Quotas), c.setQuotas) },
		func() error {
			return inParts(ctx, slices.Collect(maps.Keys(corrections.Revoked)), func(ctx context.Context, names []string) error {
				return c.revoke(ctx, names, corrections.Revoked)
			})
		},
		func() error {
			return inParts(ctx, slices.Collect(maps.Keys(corrections.Passwords)), func(ctx context.Context, names []string) error {
				return c.setPasswords(ctx, names, corrections.Passwords)
			})
		},
	} {
		if err := step(); IsRefusal(err) {
			refused = cmp.Or(refused, err)
		} else if err != nil {
			return err
		}
	}
	return refused
}

func inParts[T any](ctx context.Context, all []T, send func(context.Context, []T) error) (err error) {
	for part := range slices.Chunk(all, mostEntries) {
		err = cmp.Or(err, send(ctx, part))
	}
	return err
}

// aclsOf returns either the denials or the grants among some rules.
func aclsOf(rules map[string][]access.Rule, deny bool) (acls []kmsg.CreateACLsRequestCreation) {
	for principal, own := range rules {
		for _, rule := range own {
			acl := kmsg.CreateACLsRequestCreation{
				ResourceName: rule.Name, ResourcePatternType: kmsg.ACLResourcePatternTypeLiteral,
				Principal: userPrefix + principal, Host: cmp.Or(rule.Host, "*"), PermissionType: kmsg.ACLPermissionTypeAllow,
			}
			// A word that the library lacks becomes "unknown", which the broker refuses.
			acl.ResourceType, _ = kmsg.ParseACLResourceType(rule.Resource)
			acl.Operation, _ = kmsg.ParseACLOperation(rule.Operation)
			if rule.Prefixed {
				acl.ResourcePatternType = kmsg.ACLResourcePatternTypePrefixed
			}
			if rule.Deny {
				acl.PermissionType = kmsg.ACLPermissionTypeDeny
			}
			if rule.Deny == deny {
				acls = append(acls, acl)
			}
		}
	}
	return acls
}

func (c *Client) createACLs(ctx context.Context, acls []kmsg.CreateACLsRequestCreation) error {
	answer, err := Send[*kmsg.CreateACLsResponse](ctx, c, &kmsg.CreateACLsRequest{Creations: acls})
	if err != nil {
		return err
	}
	for _, result := range answer.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}

func (c *Client) deleteACLs(ctx context.Context, acls []kmsg.CreateACLsRequestCreation) error {
	request := &kmsg.DeleteACLsRequest{}
	for _, acl := range acls {
		request.Filters = append(request.Filters, kmsg.DeleteACLsRequestFilter{
			ResourceType: acl.ResourceType, ResourceName: &acl.ResourceName, ResourcePatternType: acl.ResourcePatternType,
			Principal: &acl.Principal, Host: &acl.Host, Operation: acl.Operation, PermissionType: acl.PermissionType,
		})
	}
	answer, err := Send[*kmsg.DeleteACLsResponse](ctx, c, request)
	if err != nil {
		return err
	}
	for _, result := range answer.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}

func quotaEntries(quotas map[string]access.Quotas) (entries []kmsg.AlterClientQuotasRequestEntry) {
	for principal, q := range quotas {
		entries = append(entries, kmsg.AlterClientQuotasRequestEntry{
			Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: "user", Name: &principal}},
			Ops: []kmsg.AlterClientQuotasRequestEntryOp{
				{Key: produceQuota, Value: float64(q.Produce), Remove: q.Produce == 0}, {Key: consumeQuota, Value: float64(q.Consume), Remove: q.Consume == 0},
			},
		})
	}
	return entries
}

func (c *Client) setQuotas(ctx context.Context, entries []kmsg.AlterClientQuotasRequestEntry) error {
	answer, err := Send[*kmsg.AlterClientQuotasResponse](ctx, c, &kmsg.AlterClientQuotasRequest{Entries: entries})
	if err != nil {
		return err
	}
	for _, entry := range answer.Entries {
		err = cmp.Or(err, RefusalOf(entry.ErrorCode, entry.ErrorMessage))
	}
	return err
}

func (c *Client) revoke(ctx context.Context, names []string, methods map[string]access.Method) error {
	request := &kmsg.AlterUserSCRAMCredentialsRequest{}
	for _, name := range names {
		request.Deletions = append(request.Deletions, kmsg.AlterUserSCRAMCredentialsRequestDeletion{Name: name, Mechanism: int8(slices.Index(mechanisms, methods[name]))})
	}
	return c.alterPasswords(ctx, request)
}

func (c *Client) setPasswords(ctx context.Context, names []string, ledger access.DesiredUsers) error {
	request := &kmsg.AlterUserSCRAMCredentialsRequest{}
	for _, name := range names {
		entry := ledger[name]
		salted, err := access.Salted(entry.Method, entry.Password, entry.Salt)
		if err != nil {
			return err
		}
		request.Upsertions = append(request.Upsertions, kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
			Name: name, Mechanism: int8(slices.Index(mechanisms, entry.Method)), Iterations: access.Iterations, Salt: entry.Salt, SaltedPassword: salted,
		})
	}
	return c.alterPasswords(ctx, request)
}

func (c *Client) alterPasswords(ctx context.Context, request *kmsg.AlterUserSCRAMCredentialsRequest) error {
	answer, err := Send[*kmsg.AlterUserSCRAMCredentialsResponse](ctx, c, request)
	if err != nil {
		return err
	}
	for _, result := range answer.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}

// Rules returns the ACLs of each user. A broker that has no authorizer fails with a *kerr.Error.
func (c *Client) Rules(ctx context.Context) (map[string][]access.Rule, error) {
	answer, err := Send[*kmsg.DescribeACLsResponse](ctx, c, &kmsg.DescribeACLsRequest{
		ResourceType: kmsg.ACLResourceTypeAny, ResourcePatternType: kmsg.ACLResourcePatternTypeAny,
		Operation: kmsg.ACLOperationAny, PermissionType: kmsg.ACLPermissionTypeAny,
	})
	if err != nil {
		return nil, err
	}
	rules := map[string][]access.Rule{}
	for _, r := range answer.Resources {
		for _, acl := range r.ACLs {
			rule := access.NewRule(r.ResourceType.String(), r.ResourceName, r.ResourcePatternType.String(), acl.Operation.String(), acl.PermissionType.String())
			if acl.Host != "*" {
				rule.Host = acl.Host
			}
			if name, isUser := strings.CutPrefix(acl.Principal, userPrefix); isUser {
				rules[name] = append(rules[name], rule)
			}
		}
	}
	return rules, RefusalOf(answer.ErrorCode, nil)
}
