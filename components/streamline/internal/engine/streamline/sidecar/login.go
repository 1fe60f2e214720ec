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

// loginState tracks a client's login.
//
// The broker checks every password. The sidecar only follows the exchange, to learn which user it serves. The broker
// supports neither PLAIN nor certificates, so for those methods the sidecar logs in with SCRAM on the client's behalf.
type loginState struct {
	// method is the mechanism that the client's handshake asked for.
	method access.Method
	// pendingUser is the user that the client's first message named. The client has yet to prove that it is this user.
	pendingUser *user
	// user has no Account until the login has succeeded.
	user *user
	// connectionDelay is the wait that the quota of connections imposes. It delays the first request after the login,
	// so that the login itself gets a prompt response.
	connectionDelay time.Duration
}

// scramFirstMessage captures the user's name. It matches no message from which the broker could read another name.
var scramFirstMessage = regexp.MustCompile(`^[ny],(?:a=[^,]*)?,n=([^,=]+),r=[^,]+$`)

// isAuthenticated reports whether the client has logged in, or does not need to.
func (c *connection) isAuthenticated() bool {
	return !c.policy.Authentication || c.login.user.Account != nil
}

func (c *connection) acceptLogin(u *user) {
	c.metrics.logins.WithLabelValues("accepted").Inc()
	c.login.user = u
	c.login.connectionDelay = u.connections.debt(time.Now())
	u.connections.spend(1)
}

// loginAs logs in to the broker on a user's behalf.
func (c *connection) loginAs(u *user, password string) error {
	mechanism := scram.Auth{User: u.Name, Pass: password}.AsSha512Mechanism()
	if err := kafkawire.Login(c.ctx, &c.upstream, mechanism); err != nil {
		return err
	}
	c.acceptLogin(u)
	return nil
}

// loginByCertificate logs the client in if its certificate identifies a user. Any other client can still use SASL.
func (c *connection) loginByCertificate(state tls.ConnectionState) error {
	u, err := c.identifyByCertificate(state)
	if u == nil || !c.policy.Authentication {
		return err
	}
	return c.loginAs(u, u.ProxyPassword)
}

// authenticate handles SASLHandshake and SASLAuthenticate. For a refused login it returns both a response and an error,
// so that the client learns the cause before the connection closes.
func (c *connection) authenticate(request kmsg.Request) (kmsg.Response, error) {
	if c.isAuthenticated() {
		return nil, errors.New("the client tried to log in a second time")
	}
	if handshake, ok := request.(*kmsg.SASLHandshakeRequest); ok {
		return c.handshake(handshake)
	}
	step, _ := request.(*kmsg.SASLAuthenticateRequest)
	response, err := c.authenticateStep(step)
	if refusal, ok := errors.AsType[*kerr.Error](err); ok {
		c.metrics.logins.WithLabelValues("refused").Inc()
		return &kmsg.SASLAuthenticateResponse{
			ErrorCode:    refusal.Code,
			ErrorMessage: new("Authentication failed: invalid credentials"),
		}, err
	}
	return response, err
}

// handshake agrees on a mechanism. PLAIN sends the password itself, so it is offered only over TLS.
func (c *connection) handshake(request *kmsg.SASLHandshakeRequest) (kmsg.Response, error) {
	offersPlain := c.tls != nil
	response := &kmsg.SASLHandshakeResponse{
		SupportedMechanisms: []string{string(access.Scram256), string(access.Scram512)},
	}
	if offersPlain {
		response.SupportedMechanisms = append(response.SupportedMechanisms, string(access.Plain))
	}
	method := access.Method(request.Mechanism)
	switch {
	case request.Version == 0 || c.login.method != "":
		response.ErrorCode = kerr.IllegalSaslState.Code
	case method == access.Scram256 || method == access.Scram512:
		brokerResponse, err := kafkawire.RoundTrip[*kmsg.SASLHandshakeResponse](&c.upstream, request)
		if err != nil {
			return nil, err
		}
		if brokerResponse.ErrorCode != 0 {
			response = brokerResponse
		}
	case method != access.Plain || !offersPlain:
		response.ErrorCode = kerr.UnsupportedSaslMechanism.Code
	}
	c.login.method = method
	return response, kerr.ErrorForCode(response.ErrorCode)
}

// authenticateStep handles one SASLAuthenticate request. PLAIN takes one such request, and SCRAM takes two.
func (c *connection) authenticateStep(request *kmsg.SASLAuthenticateRequest) (kmsg.Response, error) {
	if c.login.pendingUser != nil {
		return c.finishScram(request)
	}
	name, password := parseFirstMessage(c.login.method, string(request.SASLAuthBytes))
	u := c.users[name]
	c.login.pendingUser = u
	if u == nil || u.Method != c.login.method {
		return nil, fmt.Errorf("no such user for the mechanism %q: %w", c.login.method, kerr.SaslAuthenticationFailed)
	}
	if c.login.method == access.Plain {
		if err := c.loginAs(u, password); err != nil {
			return nil, fmt.Errorf("user %s: %w", name, err)
		}
		return &kmsg.SASLAuthenticateResponse{}, nil
	}
	response, err := kafkawire.RoundTrip[*kmsg.SASLAuthenticateResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	if response.ErrorCode != 0 {
		return nil, fmt.Errorf("user %s: %w", u.Name, kerr.SaslAuthenticationFailed)
	}
	return response, nil
}

// finishScram passes on the client's proof. The login has succeeded only if the broker responds with its own proof,
// which starts with "v=".
func (c *connection) finishScram(request *kmsg.SASLAuthenticateRequest) (kmsg.Response, error) {
	response, err := kafkawire.RoundTrip[*kmsg.SASLAuthenticateResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	if response.ErrorCode != 0 || !bytes.HasPrefix(response.SASLAuthBytes, []byte("v=")) {
		return nil, fmt.Errorf("user %s: %w", c.login.pendingUser.Name, kerr.SaslAuthenticationFailed)
	}
	c.acceptLogin(c.login.pendingUser)
	return response, nil
}

// parseFirstMessage returns the user's name from the first message of a login, and for PLAIN also the password. The
// name is empty if the message is malformed.
func parseFirstMessage(method access.Method, message string) (name, password string) {
	if method != access.Plain {
		if match := scramFirstMessage.FindStringSubmatch(message); match != nil {
			return match[1], ""
		}
		return "", ""
	}
	parts := strings.SplitN(message, "\x00", 3)
	if len(parts) != 3 {
		return "", ""
	}
	actingAs, name, password := parts[0], parts[1], parts[2]
	if password == "" || (actingAs != "" && actingAs != name) {
		return "", ""
	}
	return name, password
}
