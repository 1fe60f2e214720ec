package sidecar

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// login is how far a client has come. The broker checks every password; the sidecar only follows, to know whom it serves.
// The broker can do neither PLAIN nor certificates, so for those the sidecar logs in with SCRAM on the client's behalf.
type login struct {
	method access.Method
	// claimed is the user whom SCRAM's first message named.
	claimed *user
	// user has no account until the login has succeeded.
	user *user
	// owed is the wait for the quota of connections. The first request pays it, so that a login is answered at once.
	owed time.Duration
}

// scramFirst takes nothing that the broker could read as another name.
var scramFirst = regexp.MustCompile(`^[ny],(?:a=[^,]*)?,n=([^,=]+),r=[^,]+$`)

func (c *session) admitted() bool { return !c.policy.Authentication || c.login.user.Account != nil }

func (c *session) admit(u *user) {
	c.metrics.logins.WithLabelValues("accepted").Inc()
	c.login.user, c.login.owed = u, u.connections.debt(time.Now())
	u.connections.spend(1)
}

func (c *session) loginAs(u *user, password string) error {
	err := kafkawire.Login(c.ctx, &c.upstream, scram.Auth{User: u.Name, Pass: password}.AsSha512Mechanism())
	if err == nil {
		c.admit(u)
	}
	return err
}

func (c *session) loginByCertificate(state tls.ConnectionState) error {
	u, err := c.identify(state)
	if u == nil || !c.policy.Authentication {
		return err
	}
	return c.loginAs(u, u.Proxy)
}

func (c *session) authenticate(request kmsg.Request) (kmsg.Response, error) {
	if c.admitted() {
		return nil, errors.New("a connection logs in only once")
	}
	if handshake, ok := request.(*kmsg.SASLHandshakeRequest); ok {
		return c.handshake(handshake)
	}
	step, _ := request.(*kmsg.SASLAuthenticateRequest)
	answer, err := c.step(step)
	if refusal, ok := errors.AsType[*kerr.Error](err); ok {
		c.metrics.logins.WithLabelValues("refused").Inc()
		return &kmsg.SASLAuthenticateResponse{ErrorCode: refusal.Code, ErrorMessage: new("Authentication failed: invalid credentials")}, err
	}
	return answer, err
}

func (c *session) handshake(request *kmsg.SASLHandshakeRequest) (kmsg.Response, error) {
	answer := &kmsg.SASLHandshakeResponse{SupportedMechanisms: []string{string(access.Scram256), string(access.Scram512)}}
	if c.tls != nil {
		answer.SupportedMechanisms = append(answer.SupportedMechanisms, string(access.Plain))
	}
	switch method := access.Method(request.Mechanism); {
	case request.Version == 0 || c.login.method != "":
		answer.ErrorCode = kerr.IllegalSaslState.Code
	case method == access.Scram256 || method == access.Scram512:
		brokers, err := kafkawire.Ask[*kmsg.SASLHandshakeResponse](&c.upstream, request)
		if err != nil {
			return nil, err
		} else if brokers.ErrorCode != 0 {
			answer = brokers
		}
	case method != access.Plain || c.tls == nil:
		answer.ErrorCode = kerr.UnsupportedSaslMechanism.Code
	}
	c.login.method = access.Method(request.Mechanism)
	return answer, kerr.ErrorForCode(answer.ErrorCode)
}

func (c *session) step(request *kmsg.SASLAuthenticateRequest) (kmsg.Response, error) {
	first := c.login.claimed == nil
	if first {
		name, password := claim(c.login.method, string(request.SASLAuthBytes))
		if c.login.claimed = c.users[name]; c.login.claimed == nil || c.login.claimed.Method != c.login.method {
			return nil, fmt.Errorf("no such user of %q: %w", c.login.method, kerr.SaslAuthenticationFailed)
		} else if c.login.method == access.Plain {
			if err := c.loginAs(c.login.claimed, password); err != nil {
				return nil, fmt.Errorf("user %s: %w", name, err)
			}
			return &kmsg.SASLAuthenticateResponse{}, nil
		}
	}
	answer, err := kafkawire.Ask[*kmsg.SASLAuthenticateResponse](&c.upstream, request)
	switch {
	case err != nil:
		return nil, err
	case answer.ErrorCode != 0 || !first && !bytes.HasPrefix(answer.SASLAuthBytes, []byte("v=")):
		return nil, fmt.Errorf("user %s: %w", c.login.claimed.Name, kerr.SaslAuthenticationFailed)
	case !first:
		c.admit(c.login.claimed)
	}
	return answer, nil
}

// claim reads a login's first message. The name is empty if that is malformed.
func claim(method access.Method, message string) (name, password string) {
	if parts := strings.SplitN(message, "\x00", 3); method == access.Plain && len(parts) == 3 && parts[2] != "" && (parts[0] == "" || parts[0] == parts[1]) {
		return parts[1], parts[2]
	}
	if match := scramFirst.FindStringSubmatch(message); method != access.Plain && match != nil {
		return match[1], ""
	}
	return "", ""
}
