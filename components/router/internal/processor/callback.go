package processor

import (
	"net/http"

	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
)

const callbackDecisionHeader = "X-Vsr-Looper-Decision"

// callbackHeaders tell the router that it sent a prompt itself, and for which decision.
var callbackHeaders = []string{"X-Vsr-Looper-Request", "X-Vsr-Looper-Iteration", callbackDecisionHeader}

// serveCallback serves a prompt that the router sends itself, for a decision that asks several models.
func (p *processor) serveCallback(w http.ResponseWriter, r *http.Request) {
	c := p.newCall(w, r)
	c.isFromRouter = true
	c.run(func() *apiError {
		if c.api != apiChat {
			return errUnknownPath()
		}
		if err := c.readRequest(); err != nil {
			return err
		}
		if err := c.joinParent(); err != nil {
			return err
		}
		if err := c.checkModel(); err != nil {
			return err
		}
		return c.route()
	})
}

// joinParent finds the client's request for which the router sent this one. The router made this body from the summary
// of that request, so the client's own body takes its place, and the client's models and limits apply.
func (c *call) joinParent() *apiError {
	waiting, _ := c.waitingCalls.Load(c.body.Get("user").Str)
	parent, found := waiting.(*call)
	switch {
	case !found && len(c.config.Clients) > 0:
		return errWrongKey(false)
	case !found: // Another Envoy has called the router's own port.
		return nil
	}
	c.parent = parent
	c.caller = parent.caller
	c.requestID = parent.requestID

	merged, err := parent.prompt.Merge(parent.body, c.body.Bytes())
	if err != nil {
		return c.routerFailed(err.Error())
	}
	c.body = merged.Body.Without("stream", "stream_options").With("model", requestbody.Quote(c.options.Model))
	c.options.Stream = false
	if c.prompt, err = requestbody.ReadChat(c.body); err != nil {
		return c.routerFailed(err.Error())
	}
	return nil
}
