package kafkawire

import (
	"context"
	"io"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
)

const maxAnswer = 128 << 20

// Exchange sends a request's message to a broker, and returns that of its response.
func Exchange(broker io.ReadWriter, message []byte) ([]byte, error) {
	if err := Write(broker, message); err != nil {
		return nil, err
	}
	return Read(broker, maxAnswer)
}

// Ask sends a request at the version that it has, and returns the response as an R.
func Ask[R kmsg.Response](broker io.ReadWriter, request kmsg.Request) (response R, err error) {
	message, err := Exchange(broker, Encode(0, request))
	if err != nil {
		return response, err
	}
	body, err := DecodeAnswer(request, message)
	response, _ = body.(R)
	return response, err
}

// Login authenticates a connection. A refusal is a *kerr.Error.
func Login(ctx context.Context, broker io.ReadWriter, mechanism sasl.Mechanism) error {
	handshake, err := Ask[*kmsg.SASLHandshakeResponse](broker, &kmsg.SASLHandshakeRequest{Version: 1, Mechanism: mechanism.Name()})
	if err != nil {
		return err
	} else if err := kerr.ErrorForCode(handshake.ErrorCode); err != nil {
		return err
	}
	session, challenge, err := mechanism.Authenticate(ctx, "")
	for done := false; !done && err == nil; {
		var answer *kmsg.SASLAuthenticateResponse
		if answer, err = Ask[*kmsg.SASLAuthenticateResponse](broker, &kmsg.SASLAuthenticateRequest{Version: 1, SASLAuthBytes: challenge}); err != nil {
			break
		} else if err = kerr.ErrorForCode(answer.ErrorCode); err == nil {
			done, challenge, err = session.Challenge(answer.SASLAuthBytes)
		}
	}
	return err
}
