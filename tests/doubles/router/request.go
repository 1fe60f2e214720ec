package router

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	chatPath      = "/v1/chat/completions"
	anthropicPath = "/v1/messages"

	userHeader          = "x-authz-user-id"
	requestIDHeader     = "x-request-id"
	decisionHeader      = "x-vsr-selected-decision"
	selectedModelHeader = "x-vsr-selected-model"
)

// providerKeyHeaders are those in which a client may send its own key for a provider. The router removes them.
var providerKeyHeaders = strings.Fields(`
	x-user-anthropic-key x-user-azure-openai-key x-user-bedrock-key x-user-gemini-key x-user-minimax-key
	x-user-openai-key x-user-vertex-ai-key`)

// exchange is what the router remembers of one request.
type exchange struct {
	*Server
	started     time.Time
	headers     headers
	wantsStream bool

	signals    signals
	decision   *decision
	similarity float64
	// model is empty if the router chose none.
	model                string
	reasons, addedPrompt bool
	answerIsStream       bool
	chunks               []byte
}

func (e *exchange) fromLooper() bool { return e.headers[looperRequestHeader] == "true" }

func (e *exchange) fromAnthropic() bool { return strings.HasPrefix(e.headers[":path"], anthropicPath) }

func (e *exchange) requestHeaders(h headers) *reply {
	e.headers, e.wantsStream = h, strings.Contains(h["accept"], streamType)
	path, _, _ := strings.Cut(h[":path"], "?")
	path = strings.TrimSuffix(path, "/")
	takesPrompts := path == chatPath || path == anthropicPath
	switch {
	case h[":method"] == http.MethodGet && strings.HasPrefix(path, "/v1/models"):
		return e.listModels()
	case path == "/v1/models", takesPrompts && h[":method"] != http.MethodPost:
		return errorReply(http.StatusMethodNotAllowed, "method not allowed")
	case !takesPrompts && strings.HasPrefix(path+"/", "/v1/"):
		return errorReply(http.StatusNotFound, "endpoint not found")
	}
	return &reply{}
}

func (e *exchange) listModels() *reply {
	names := []string{e.config.autoModel()}
	if e.config.Global.Router.ListModels {
		for _, model := range e.config.Providers.Models {
			names = append(names, model.Name)
		}
	}
	var models []object
	for _, name := range names {
		models = append(models, object{
			"id": toJSON(name), "object": toJSON("model"), "created": toJSON(e.started.Unix()),
			"owned_by": toJSON("vllm-semantic-router"),
		})
	}
	return jsonReply(http.StatusOK, object{"object": toJSON("list"), "data": toJSON(models)})
}

func (e *exchange) requestBody(ctx context.Context, body []byte) *reply {
	request, err := parseRequest(body)
	if err != nil {
		return errorReply(http.StatusBadRequest, err.Error())
	}
	e.wantsStream = e.wantsStream || field[bool](request, "stream")
	if e.fromLooper() {
		return e.routeCallBack(request)
	}
	named := request.text("model") != "auto" && request.text("model") != e.config.autoModel()
	if e.fromAnthropic() && !named {
		fromAnthropic(request)
	}
	text := signalText(request)
	if text != "" {
		if e.signals, err = e.config.matchSignals(text, e.headers); err != nil {
			return errorReply(http.StatusForbidden, err.Error())
		}
		e.decision = e.config.decide(e.signals)
	}
	if p := e.decision.plugin("fast_response"); p != nil {
		r := newCompletion("fast", "router", newChoice(p.Message)).reply(e.wantsStream)
		r.headers[decisionHeader], r.headers["x-vsr-fast-response"] = e.decision.Name, "true"
		return r
	}
	if hit := e.lookUp(request); hit != nil {
		return hit
	}
	switch {
	case named:
		return e.routeNamed(request)
	case text == "":
		return &reply{}
	case e.decision.comparesModels():
		return e.compareModels(ctx, request)
	}
	return e.routeAuto(request)
}

// routeNamed keeps the body, unless the decision limits its parameters.
func (e *exchange) routeNamed(request object) *reply {
	e.model = request.text("model")
	e.metrics.reasons.WithLabelValues(e.model, "model_specified").Inc()
	if e.decision.limitParams(request) {
		return e.forward(toJSON(request))
	}
	return e.forward(nil)
}

func (e *exchange) routeAuto(request object) *reply {
	ref := modelRef{Model: e.config.Providers.Defaults.Model}
	if e.decision != nil && len(e.decision.ModelRefs) > 0 {
		ref = e.decision.ModelRefs[0]
	}
	e.model, e.reasons = ref.name(), ref.UseReasoning
	e.metrics.reasons.WithLabelValues(e.model, "auto_routing").Inc()
	request = e.rewrite(request, ref)
	e.decision.limitParams(request)
	r := e.forward(toJSON(request))
	e.decision.changeHeaders(r)
	return r
}

// rewrite rebuilds a request for a model, with the decision's reasoning and system prompt.
func (e *exchange) rewrite(request object, ref modelRef) object {
	request = rebuild(request)
	request.set("model", ref.name())
	if e.wantsStream {
		request.set("stream", true)
		request.setWithin("stream_options", "include_usage", true)
	}
	if e.decision != nil {
		e.config.setReasoning(request, ref)
		e.addedPrompt = e.decision.setSystemPrompt(request)
	}
	return request
}

// forward sends the request on to its model. A nil body leaves the client's own.
func (e *exchange) forward(body []byte) *reply {
	r := &reply{headers: headers{"x-selected-model": e.model}, removed: slices.Clone(providerKeyHeaders), body: body}
	if body != nil {
		r.headers["content-length"], r.removed = strconv.Itoa(len(body)), append(r.removed, "content-length")
	}
	return r
}
