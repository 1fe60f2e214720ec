package router

import (
	"cmp"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	filter "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_proc/v3"
	extproc "github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3"
	envoytype "github.com/envoyproxy/go-control-plane/envoy/type/v3"
)

const (
	jsonType   = "application/json"
	streamType = "text/event-stream"
)

type headers map[string]string

func decodeHeaders(sent *extproc.HttpHeaders) headers {
	decoded := headers{}
	for _, header := range sent.GetHeaders().GetHeaders() {
		decoded[header.GetKey()] = cmp.Or(header.GetValue(), string(header.GetRawValue()))
	}
	return decoded
}

// setList joins the values with commas, and sets no empty header.
func (h headers) setList(name string, values []string) {
	if joined := strings.Join(values, ","); joined != "" {
		h[name] = joined
	}
}

// reply is the router's answer to one ext_proc message.
type reply struct {
	// status is set if the router answers the client by itself. Otherwise the other fields change the message.
	status  int
	headers headers
	removed []string
	body    []byte
	// streamed asks for the answer's body piece by piece.
	streamed bool
}

func jsonReply(status int, body any) *reply {
	return &reply{status: status, headers: headers{"content-type": jsonType}, body: toJSON(body)}
}

func errorReply(status int, message string) *reply {
	problem := object{"message": toJSON(message), "type": toJSON("invalid_request_error"), "code": toJSON(status)}
	return jsonReply(status, object{"error": toJSON(problem)})
}

func (r *reply) encode(request *extproc.ProcessingRequest) *extproc.ProcessingResponse {
	mutation := &extproc.HeaderMutation{RemoveHeaders: r.removed}
	for name, value := range r.headers {
		header := &core.HeaderValue{Key: name, RawValue: []byte(value)}
		mutation.SetHeaders = append(mutation.SetHeaders, &core.HeaderValueOption{Header: header})
	}
	common := &extproc.CommonResponse{HeaderMutation: mutation, ClearRouteCache: request.GetRequestBody() != nil}
	if r.body != nil {
		common.BodyMutation = &extproc.BodyMutation{Mutation: &extproc.BodyMutation_Body{Body: r.body}}
	}
	toHeaders, toBody := &extproc.HeadersResponse{Response: common}, &extproc.BodyResponse{Response: common}
	response := &extproc.ProcessingResponse{}
	switch {
	case r.status != 0:
		response.Response = &extproc.ProcessingResponse_ImmediateResponse{ImmediateResponse: &extproc.ImmediateResponse{
			Status: &envoytype.HttpStatus{Code: envoytype.StatusCode(r.status)}, Headers: mutation, Body: r.body,
		}}
	case request.GetRequestHeaders() != nil:
		response.Response = &extproc.ProcessingResponse_RequestHeaders{RequestHeaders: toHeaders}
	case request.GetRequestBody() != nil:
		response.Response = &extproc.ProcessingResponse_RequestBody{RequestBody: toBody}
	case request.GetResponseHeaders() != nil:
		response.Response = &extproc.ProcessingResponse_ResponseHeaders{ResponseHeaders: toHeaders}
	default:
		response.Response = &extproc.ProcessingResponse_ResponseBody{ResponseBody: toBody}
	}
	if r.streamed {
		response.ModeOverride = &filter.ProcessingMode{ResponseBodyMode: filter.ProcessingMode_STREAMED}
	}
	return response
}
