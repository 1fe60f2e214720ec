package processor

import (
	"cmp"
	"maps"
	"net/http"

	"github.com/tidwall/gjson"
	"golang.org/x/net/http/httpguts"

	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// chosenModelHeader is where the router names the model for a client's request.
const chosenModelHeader = "X-Selected-Model"

// routerHeaders are the only headers of a request that the router is shown, beside the caller's identity.
var routerHeaders = []string{"Traceparent", "Tracestate", "Baggage", "X-Session-Id", "X-Claude-Code-Session-Id"}

// decision is what the router has decided about a request.
type decision struct {
	// model is the model that the router chose, or that the client named.
	model string
	body  requestbody.Decided
	// setHeaders and removeHeaders change the request to that model.
	setHeaders    http.Header
	removeHeaders []string
	params        *processorconfig.RequestParams
}

// route asks the router about the request, and acts on its reply.
func (c *call) route() *apiError {
	if !c.api.isChat() {
		params, err := c.checkRules()
		if err != nil {
			return err
		}
		return c.forward(decision{model: c.options.Model, body: requestbody.Decided{Body: c.body}, params: params})
	}

	reply, err := c.askRouter(false)
	if err == nil && isCacheHit(reply) {
		if answer, isOwn := c.openHit(reply); isOwn {
			return c.writeCached(answer, reply.Header)
		}
		// The hit is from another caller or context. The router stopped at it, so it has chosen no model yet.
		reply, err = c.askRouter(true)
	}
	switch {
	case err != nil:
		return err
	case isCacheHit(reply):
		return c.routerFailed("it answered from its cache when it was asked not to")
	case reply.Status == http.StatusOK:
		return c.writeRoutersAnswer(reply)
	case reply.Status != 0:
		return errFromBody(reply.Status, "refused_by_rules", reply.Body)
	}
	decided, err := c.readDecision(reply)
	if err != nil {
		return err
	}
	return c.forward(decided)
}

func isCacheHit(reply routerclient.Reply) bool {
	return reply.Header.Get(routerclient.CacheHitHeader) != ""
}

// checkRules shows the router the text of a request that is not a chat, so that no API gets round a rule that refuses
// or limits prompts. It returns the limits that apply. The rules change nothing else in such a request.
func (c *call) checkRules() (*processorconfig.RequestParams, *apiError) {
	if rules := c.config.Rules; !rules.MayRefuse && !rules.HasRequestParams() {
		return nil, nil
	}
	reply, err := c.askRouter(true)
	defer c.endExchange()
	switch {
	case err != nil:
		return nil, err
	case reply.Status == http.StatusOK:
		message := cmp.Or(contentOf(reply.Body), "The router's rules refuse this prompt.")
		return nil, newError(http.StatusForbidden, "refused_by_rules", "%s", message)
	case reply.Status != 0:
		return nil, errFromBody(reply.Status, "refused_by_rules", reply.Body)
	}
	params, err := c.requestParams()
	if params == nil {
		return nil, err
	}
	forThisAPI := *params
	forThisAPI.StripUnknown = false // The known fields are those of a chat.
	return &forThisAPI, nil
}

// requestParams returns the plugin request_params of the decision that has matched, or nil.
func (c *call) requestParams() (*processorconfig.RequestParams, *apiError) {
	if !c.config.Rules.HasRequestParams() {
		return nil, nil
	}
	name := c.request.Header.Get(callbackDecisionHeader)
	if !c.isFromRouter {
		var err error
		if name, err = c.exchange.Decision(); err != nil {
			return nil, c.routerFailed(err.Error())
		}
	}
	return c.config.Rules.Decisions[name].RequestParams, nil
}

// askRouter shows the router a summary of the request. The exchange stays open unless the router answers itself.
func (c *call) askRouter(skipCache bool) (routerclient.Reply, *apiError) {
	options := requestbody.SummaryOptions{Model: c.options.Model, SkipCache: skipCache}
	if !c.config.Rules.CallsModels || c.isFromRouter {
		return c.beginExchange(options)
	}
	options.CallID = c.id
	pending := c.expectCallbacks()
	reply, err := c.beginExchange(options)
	if failure := pending.end(); failure != nil && reply.Status >= http.StatusInternalServerError {
		return reply, failure // The router says only that all models have failed.
	}
	return reply, err
}

func (c *call) beginExchange(options requestbody.SummaryOptions) (routerclient.Reply, *apiError) {
	summary, err := c.prompt.Summary(options)
	if err != nil {
		return routerclient.Reply{}, c.routerFailed(err.Error())
	}
	var reply routerclient.Reply
	header := c.headersForRouter()
	if c.cacheKey != nil && !options.SkipCache {
		// The router stores an answer only for a request with an ID. It finds the question by that ID, which no caller
		// may therefore choose.
		header.Set("X-Request-Id", c.id)
	}
	c.exchange, reply, err = c.router.Begin(c.request.Context(), header, summary)
	if err != nil {
		return routerclient.Reply{}, c.routerFailed(err.Error())
	}
	if reply.Status != 0 {
		c.endExchange()
	}
	return reply, nil
}

func (c *call) endExchange() {
	if c.exchange != nil {
		c.exchange.Close()
		c.exchange = nil
	}
}

// headersForRouter holds no credential. It holds the caller's identity only for rules that read it, because the router
// puts the user's name before a question, which makes all of that user's questions alike to its cache.
func (c *call) headersForRouter() http.Header {
	header := http.Header{}
	copyHeaders(header, c.request.Header, routerHeaders)
	if c.isFromRouter {
		copyHeaders(header, c.request.Header, callbackHeaders)
	}
	if c.config.Rules.ReadsIdentity {
		maps.Copy(header, c.caller.identity)
		if header.Get(userHeader) == "" && c.caller.client != nil {
			header.Set(userHeader, c.caller.client.name)
		}
	}
	return header
}

func (c *call) readDecision(reply routerclient.Reply) (decision, *apiError) {
	body, err := c.prompt.Merge(c.body, reply.Body)
	if err != nil {
		return decision{}, c.routerFailed(err.Error())
	}
	d := decision{model: c.options.Model, body: body, setHeaders: reply.Header, removeHeaders: reply.Remove}
	if c.isAuto() {
		d.model = reply.Header.Get(chosenModelHeader)
	}
	// A route's plugin can set any header, and must not steer Envoy or speak for another caller by that.
	maps.DeleteFunc(d.setHeaders, func(key string, values []string) bool {
		return !isPassedOn(key) || !httpguts.ValidHeaderFieldName(key) || !httpguts.ValidHeaderFieldValue(values[0])
	})
	var failure *apiError
	d.params, failure = c.requestParams()
	return d, failure
}

// routerFailed logs why the router is of no use for this request, and returns the error for the client.
func (c *call) routerFailed(cause string) *apiError {
	if c.request.Context().Err() == nil {
		c.log.Error("the router has not decided on a request", "id", c.requestID, "error", cause)
	}
	return errRouterFailed()
}

// contentOf returns the text of a chat completion.
func contentOf(completion []byte) string {
	return gjson.GetBytes(completion, "choices.0.message.content").Str
}
