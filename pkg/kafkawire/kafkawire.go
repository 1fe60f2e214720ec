// Package kafkawire reads and writes the framing of Kafka's messages, for programs that sit between a client and a
// broker. franz-go's package kmsg encodes the bodies.
//
// On the wire, each request or response is a four-byte size, a header and a body. In this package, a "message" is the
// header and the body, without the size.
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

const (
	// sizeBytes is the length of the size that comes before each message.
	sizeBytes = 4
	// fixedHeaderBytes covers the key, the version and the correlation ID at the start of a request.
	fixedHeaderBytes = 2 + 2 + 4
)

// Read reads one message. It fails if the message is longer than limit bytes.
func Read(r io.Reader, limit int) ([]byte, error) {
	var prefix [sizeBytes]byte
	if _, err := io.ReadFull(r, prefix[:]); err != nil {
		return nil, err
	}
	size := int(binary.BigEndian.Uint32(prefix[:]))
	if size < 0 || size > limit {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, limit)
	}
	message := make([]byte, size)
	_, err := io.ReadFull(r, message)
	return message, err
}

// Write writes one message, preceded by its size.
func Write(w io.Writer, message []byte) error {
	parts := net.Buffers{binary.BigEndian.AppendUint32(nil, uint32(len(message))), message}
	_, err := parts.WriteTo(w)
	return err
}

// Request is a client's request, of which only the start of the header has been decoded.
type Request struct {
	// Key says which kind of request this is.
	Key     kmsg.Key
	Version int16
	// CorrelationID must be repeated in the response.
	CorrelationID int32
	// Message is the whole encoded request.
	Message []byte
}

// ParseRequest decodes the start of a request's header.
func ParseRequest(message []byte) (Request, error) {
	header := kbin.Reader{Src: message}
	request := Request{Message: message}
	request.Key = kmsg.Key(header.Int16())
	request.Version = header.Int16()
	request.CorrelationID = header.Int32()
	return request, header.Complete()
}

// Decode decodes the request's body.
func (r Request) Decode() (kmsg.Request, error) {
	body := r.Key.Request()
	if body == nil || r.Version < 0 || r.Version > body.MaxVersion() {
		return nil, fmt.Errorf("unknown request %d, version %d", r.Key, r.Version)
	}
	body.SetVersion(r.Version)
	rest := kbin.Reader{Src: r.Message[fixedHeaderBytes:]}
	rest.NullableString() // Skip the client's ID.
	if body.IsFlexible() {
		kmsg.SkipTags(&rest)
	}
	if !rest.Ok() {
		return nil, errors.New("the request's header is incomplete")
	}
	return body, body.ReadFrom(rest.Src)
}

// EncodeRequest returns the message for a request.
func EncodeRequest(correlationID int32, body kmsg.Request) []byte {
	formatter := kmsg.NewRequestFormatter(kmsg.FormatterClientID("kingpost"))
	return formatter.AppendRequest(nil, body, correlationID)[sizeBytes:]
}

// headerHasTags reports whether a response's header ends with tagged fields. The response to ApiVersions never has
// them, because a client reads that response before it knows which headers the broker supports.
func headerHasTags(body kmsg.Response) bool {
	return body.IsFlexible() && kmsg.Key(body.Key()) != kmsg.ApiVersions
}

// EncodeResponse returns the message for a response.
func EncodeResponse(correlationID int32, body kmsg.Response) []byte {
	message := kbin.AppendInt32(nil, correlationID)
	if headerHasTags(body) {
		message = append(message, 0) // This is the number of tagged fields.
	}
	return body.AppendTo(message)
}

// DecodeResponse decodes the body of the response to a request.
func DecodeResponse(request kmsg.Request, message []byte) (kmsg.Response, error) {
	body := request.ResponseKind()
	rest := kbin.Reader{Src: message}
	rest.Int32() // Skip the correlation ID.
	if headerHasTags(body) {
		kmsg.SkipTags(&rest)
	}
	if !rest.Ok() || body.ReadFrom(rest.Src) != nil {
		name := kmsg.NameForKey(request.Key())
		return nil, fmt.Errorf("the broker's response to %s v%d is malformed", name, request.GetVersion())
	}
	return body, nil
}
