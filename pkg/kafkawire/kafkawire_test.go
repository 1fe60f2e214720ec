package kafkawire

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func TestReadReturnsOneWholeMessageWithinTheLimit(t *testing.T) {
	var wire bytes.Buffer
	require.NoError(t, Write(&wire, []byte("first")))
	require.Equal(t, "\x00\x00\x00\x05first", wire.String())

	message, err := Read(bytes.NewReader(append(wire.Bytes(), "next"...)), 5)
	require.NoError(t, err)
	assert.Equal(t, "first", string(message))

	_, err = Read(bytes.NewReader(wire.Bytes()), 4)
	require.EqualError(t, err, "a message of 5 bytes is over the limit of 4")
	_, err = Read(bytes.NewReader(wire.Bytes()[:6]), 5)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestRequestsAndResponsesAreDecodedWithAndWithoutTags(t *testing.T) {
	for _, version := range []int16{4, 12} {
		sent := &kmsg.MetadataRequest{Version: version, Topics: []kmsg.MetadataRequestTopic{{Topic: new("orders")}}}
		request, err := ParseRequest(EncodeRequest(7, sent))
		require.NoError(t, err)
		assert.Equal(t, Request{Key: kmsg.Metadata, Version: version, CorrelationID: 7, Message: request.Message}, request)
		body, err := request.Decode()
		require.NoError(t, err)
		assert.Equal(t, sent, body)

		message := EncodeResponse(7, &kmsg.MetadataResponse{Version: version, ControllerID: 2})
		decoded, err := DecodeResponse(sent, message)
		require.NoError(t, err)
		response, _ := decoded.(*kmsg.MetadataResponse)
		assert.EqualValues(t, 2, response.ControllerID)

		_, err = DecodeResponse(sent, message[:6])
		assert.ErrorContains(t, err, "the broker's response to Metadata")
	}
}

func TestTheResponseToApiVersionsHasNoTagsInItsHeader(t *testing.T) {
	body := &kmsg.ApiVersionsResponse{Version: 3}
	assert.Equal(t, body.AppendTo([]byte{0, 0, 0, 7}), EncodeResponse(7, body))
}

func TestAMalformedRequestIsAnError(t *testing.T) {
	message := EncodeRequest(7, &kmsg.MetadataRequest{})
	_, err := ParseRequest(message[:7])
	require.Error(t, err)
	_, err = Request{Key: kmsg.Metadata, Message: message[:9]}.Decode()
	require.EqualError(t, err, "the request's header is incomplete")
	_, err = Request{Key: kmsg.Metadata, Version: 999, Message: message}.Decode()
	assert.EqualError(t, err, "unknown request 3, version 999")
}

func TestFirstBatchNeedsACompleteBatch(t *testing.T) {
	encoded := (&kmsg.RecordBatch{FirstOffset: 10, Length: 49 + 3, Magic: 2, LastOffsetDelta: 4, Records: []byte("abc")}).AppendTo(nil)
	batch, found := FirstBatch(append(bytes.Clone(encoded), "next"...))
	assert.True(t, found)
	assert.Equal(t, Batch{Base: 10, Last: 14, Bytes: encoded}, batch)
	for length := range encoded {
		_, found := FirstBatch(encoded[:length])
		assert.False(t, found, "%d bytes", length)
	}
}
