// Package kafkawire frames Kafka's messages, for programs that stand between a client and a broker. franz-go's kmsg
// does the bodies.
package kafkawire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// ReadSize reads the size that comes before each message.
func ReadSize(r io.Reader) (int, error) {
	var size [4]byte
	_, err := io.ReadFull(r, size[:])
	return int(binary.BigEndian.Uint32(size[:])), err
}

// Read returns one message, without its size.
func Read(r io.Reader, limit int) ([]byte, error) {
	size, err := ReadSize(r)
	if err != nil {
		return nil, err
	} else if size < 0 || size > limit {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, limit)
	}
	message := make([]byte, size)
	_, err = io.ReadFull(r, message)
	return message, err
}

// Write sends one message, after its size.
func Write(w io.Writer, message []byte) error {
	parts := net.Buffers{binary.BigEndian.AppendUint32(nil, uint32(len(message))), message}
	_, err := parts.WriteTo(w)
	return err
}

// Request is a client's message.
type Request struct {
	Key     kmsg.Key
	Version int16
	ID      int32
	// Message is all of it.
	Message []byte
}

// Parse reads the start of a request's header.
func Parse(message []byte) (Request, error) {
	r := kbin.Reader{Src: message}
	request := Request{kmsg.Key(r.Int16()), r.Int16(), r.Int32(), message}
	return request, r.Complete()
}

// Body returns an empty body of the request's kind and version, and the bytes to fill it from.
func (r Request) Body() (kmsg.Request, []byte, error) {
	body := r.Key.Request()
	if body == nil || r.Version < 0 || r.Version > body.MaxVersion() {
		return nil, nil, fmt.Errorf("unknown request %d, version %d", r.Key, r.Version)
	}
	body.SetVersion(r.Version)
	rest := kbin.Reader{Src: r.Message[8:]}
	rest.NullableString() // the client's ID
	if body.IsFlexible() {
		kmsg.SkipTags(&rest)
	}
	if !rest.Ok() {
		return nil, nil, errors.New("a request's header is cut short")
	}
	return body, rest.Src, nil
}

// Decode returns the request's body.
func (r Request) Decode() (kmsg.Request, error) {
	body, encoded, err := r.Body()
	if err != nil {
		return nil, err
	}
	return body, body.ReadFrom(encoded)
}

// Encode returns the message of a request.
func Encode(id int32, body kmsg.Request) []byte {
	return kmsg.NewRequestFormatter(kmsg.FormatterClientID("kingpost")).AppendRequest(nil, body, id)[4:]
}

// A client reads the answer to ApiVersions before it knows which headers the broker has.
func hasTags(body kmsg.Response) bool {
	return body.IsFlexible() && kmsg.Key(body.Key()) != kmsg.ApiVersions
}

// Answer returns the message of a response.
func Answer(id int32, body kmsg.Response) []byte {
	message := kbin.AppendInt32(nil, id)
	if hasTags(body) {
		message = append(message, 0)
	}
	return body.AppendTo(message)
}

// DecodeAnswer returns the body of the response to a request.
func DecodeAnswer(to kmsg.Request, message []byte) (kmsg.Response, error) {
	body, rest := to.ResponseKind(), kbin.Reader{Src: message}
	rest.Int32()
	if hasTags(body) {
		kmsg.SkipTags(&rest)
	}
	if !rest.Ok() || body.ReadFrom(rest.Src) != nil {
		return nil, fmt.Errorf("the broker's answer to %s v%d is broken", kmsg.NameForKey(to.Key()), to.GetVersion())
	}
	return body, nil
}
