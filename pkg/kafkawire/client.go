package kafkawire

import (
	"context"
	"io"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
)

const maxResponseBytes = 128 << 20

// RoundTripRaw sends an encoded request to a broker, and returns the encoded response.
func RoundTripRaw(broker io.ReadWriter, message []byte) ([]byte, error) {
	if err := Write(broker, message); err != nil {
		return nil, err
	}
	return Read(broker, maxResponseBytes)
}

// RoundTrip sends a request to a broker and returns the response, whose type must be R. It uses the version that is set
// in the request, and does not negotiate one.
func RoundTrip[R kmsg.Response](broker io.ReadWriter, request kmsg.Request) (response R, err error) {
	message, err := RoundTripRaw(broker, EncodeRequest(0, request))
	if err != nil {
		return response, err
	}
	body, err := DecodeResponse(request, message)
	response, _ = body.(R)
	return response, err
}

// Login authenticates a connection with SASL. If the broker refuses the login, the error is a *kerr.Error.
func Login(ctx context.Context, broker io.ReadWriter, mechanism sasl.Mechanism) error {
	handshakeRequest := &kmsg.SASLHandshakeRequest{Version: 1, Mechanism: mechanism.Name()}
	handshake, err := RoundTrip[*kmsg.SASLHandshakeResponse](broker, handshakeRequest)
	if err != nil {
		return err
	}
	if err := kerr.ErrorForCode(handshake.ErrorCode); err != nil {
		return err
	}
	session, message, err := mechanism.Authenticate(ctx, "")
	if err != nil {
		return err
	}
	for {
		request := &kmsg.SASLAuthenticateRequest{Version: 1, SASLAuthBytes: message}
		response, err := RoundTrip[*kmsg.SASLAuthenticateResponse](broker, request)
		if err != nil {
			return err
		}
		if err := kerr.ErrorForCode(response.ErrorCode); err != nil {
			return err
		}
		var done bool
		done, message, err = session.Challenge(response.SASLAuthBytes)
		if done || err != nil {
			return err
		}
	}
}
