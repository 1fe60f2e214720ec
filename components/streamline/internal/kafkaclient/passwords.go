package kafkaclient

import (
	"cmp"
	"context"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// scramMethods is indexed by Kafka's number for each SCRAM mechanism. Number zero means "unknown".
var scramMethods = []access.Method{1: access.Scram256, 2: access.Scram512}

func mechanismNumber(method access.Method) int8 { return int8(slices.Index(scramMethods, method)) }

type passwordDeletion = kmsg.AlterUserSCRAMCredentialsRequestDeletion

// ReadPasswordMethods returns, for each user, the SCRAM methods for which this broker has a password.
func (c *Client) ReadPasswordMethods(ctx context.Context) (map[string][]access.Method, error) {
	request := &kmsg.DescribeUserSCRAMCredentialsRequest{}
	response, err := Send[*kmsg.DescribeUserSCRAMCredentialsResponse](ctx, c, request)
	if err != nil {
		return nil, err
	}
	methods := map[string][]access.Method{}
	for _, result := range response.Results {
		for _, info := range result.CredentialInfos {
			if info.Mechanism > 0 && int(info.Mechanism) < len(scramMethods) {
				methods[result.User] = append(methods[result.User], scramMethods[info.Mechanism])
			}
		}
	}
	return methods, RefusalOf(response.ErrorCode, response.ErrorMessage)
}

func toPasswordDeletions(revoked map[string]access.Method) []passwordDeletion {
	var deletions []passwordDeletion
	for name, method := range revoked {
		deletions = append(deletions, passwordDeletion{Name: name, Mechanism: mechanismNumber(method)})
	}
	return deletions
}

func (c *Client) deletePasswords(ctx context.Context, deletions []passwordDeletion) error {
	return c.alterPasswords(ctx, &kmsg.AlterUserSCRAMCredentialsRequest{Deletions: deletions})
}

// setPasswords sets one password of each user. pick gives its mechanism, from the user's Method.
func (c *Client) setPasswords(
	ctx context.Context, users access.DesiredUsers, pick func(access.Method) access.Method,
) error {
	var placeholders, others []string
	for name := range users {
		if access.IsPlaceholder(name) {
			placeholders = append(placeholders, name)
		} else {
			others = append(others, name)
		}
	}
	return inBatches(ctx, slices.Concat(placeholders, others), func(ctx context.Context, names []string) error {
		request := &kmsg.AlterUserSCRAMCredentialsRequest{}
		for _, name := range names {
			user := users[name]
			method := pick(user.Method)
			salted, err := access.SaltedPassword(method, user.PasswordFor(method), user.Salt)
			if err != nil {
				return err
			}
			request.Upsertions = append(request.Upsertions, kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
				Name:           name,
				Mechanism:      mechanismNumber(method),
				Iterations:     access.ScramIterations,
				Salt:           user.Salt,
				SaltedPassword: salted,
			})
		}
		return c.alterPasswords(ctx, request)
	})
}

func (c *Client) alterPasswords(ctx context.Context, request *kmsg.AlterUserSCRAMCredentialsRequest) error {
	response, err := Send[*kmsg.AlterUserSCRAMCredentialsResponse](ctx, c, request)
	if err != nil {
		return err
	}
	for _, result := range response.Results {
		err = cmp.Or(err, RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}
