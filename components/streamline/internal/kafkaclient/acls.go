package kafkaclient

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

const (
	userPrincipalPrefix = "User:"
	anyHost             = "*"
)

type acl = kmsg.CreateACLsRequestCreation

// ReadACLs returns the ACLs of each user, by principal. A broker that has no authorizer responds with a *Refusal.
func (c *Client) ReadACLs(ctx context.Context) (map[string][]access.Rule, error) {
	response, err := Send[*kmsg.DescribeACLsResponse](ctx, c, &kmsg.DescribeACLsRequest{
		ResourceType:        kmsg.ACLResourceTypeAny,
		ResourcePatternType: kmsg.ACLResourcePatternTypeAny,
		Operation:           kmsg.ACLOperationAny,
		PermissionType:      kmsg.ACLPermissionTypeAny,
	})
	if err != nil {
		return nil, err
	}
	rules := map[string][]access.Rule{}
	for _, resource := range response.Resources {
		for _, entry := range resource.ACLs {
			principal, isUser := strings.CutPrefix(entry.Principal, userPrincipalPrefix)
			if !isUser {
				continue
			}
			rule := access.NewRule(resource.ResourceType.String(), resource.ResourceName,
				resource.ResourcePatternType.String(), entry.Operation.String(), entry.PermissionType.String())
			if entry.Host != anyHost {
				rule.Host = entry.Host
			}
			rules[principal] = append(rules[principal], rule)
		}
	}
	return rules, RefusalOf(response.ErrorCode, nil)
}

// toACLs converts rules, which are by principal, to Kafka's form.
func toACLs(rulesByPrincipal map[string][]access.Rule) (grants, denials []acl) {
	for principal, rules := range rulesByPrincipal {
		for _, rule := range rules {
			if rule.Deny {
				denials = append(denials, toACL(principal, rule))
			} else {
				grants = append(grants, toACL(principal, rule))
			}
		}
	}
	return grants, denials
}

func toACL(principal string, rule access.Rule) acl {
	entry := acl{
		Principal:           userPrincipalPrefix + principal,
		Host:                cmp.Or(rule.Host, anyHost),
		ResourceName:        rule.Name,
		ResourcePatternType: kmsg.ACLResourcePatternTypeLiteral,
		PermissionType:      kmsg.ACLPermissionTypeAllow,
	}
	// A word that kmsg does not know becomes "unknown", which the broker refuses.
	entry.ResourceType, _ = kmsg.ParseACLResourceType(rule.Resource)
	entry.Operation, _ = kmsg.ParseACLOperation(rule.Operation)
	if rule.Prefixed {
		entry.ResourcePatternType = kmsg.ACLResourcePatternTypePrefixed
	}
	if rule.Deny {
		entry.PermissionType = kmsg.ACLPermissionTypeDeny
	}
	return entry
}

func (c *Client) createACLs(ctx context.Context, acls []acl) error {
	response, err := Send[*kmsg.CreateACLsResponse](ctx, c, &kmsg.CreateACLsRequest{Creations: acls})
	if err != nil {
		return err
	}
	for _, result := range response.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}

// maxFiltersPerRequest keeps a deletion from holding up Kafka's controller, which reads every ACL for each filter.
const maxFiltersPerRequest = 100

func (c *Client) deleteACLs(ctx context.Context, acls []acl) (err error) {
	for batch := range slices.Chunk(acls, maxFiltersPerRequest) {
		batchErr := c.deleteACLBatch(ctx, batch)
		if batchErr != nil && !IsRefusal(batchErr) {
			return batchErr
		}
		err = cmp.Or(err, batchErr)
	}
	return err
}

func (c *Client) deleteACLBatch(ctx context.Context, acls []acl) error {
	request := &kmsg.DeleteACLsRequest{}
	for _, entry := range acls {
		request.Filters = append(request.Filters, kmsg.DeleteACLsRequestFilter{
			ResourceType:        entry.ResourceType,
			ResourceName:        &entry.ResourceName,
			ResourcePatternType: entry.ResourcePatternType,
			Principal:           &entry.Principal,
			Host:                &entry.Host,
			Operation:           entry.Operation,
			PermissionType:      entry.PermissionType,
		})
	}
	response, err := Send[*kmsg.DeleteACLsResponse](ctx, c, request)
	if err != nil {
		return err
	}
	for _, result := range response.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}
