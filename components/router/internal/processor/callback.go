package processor

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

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
		waiting, _ := c.waitingCalls.Load(c.body.Get("user").Str)
		if group, found := waiting.(*callbacks); found {
			return group.serve(c)
		}
		if len(c.config.Clients) > 0 {
			return errWrongKey(false)
		}
		return c.checkAndRoute() // Another Envoy has called the router's own port.
	})
}

func (c *call) checkAndRoute() *apiError {
	if err := c.checkModel(); err != nil {
		return err
	}
	return c.route()
}

// callbacks are the prompts that the router sends for one client's request. None of them outlasts that request, so
// all of their tokens are charged to it.
type callbacks struct {
	parent *call
	// ctx ends when the router has answered the client's request, or the client has left.
	ctx    context.Context
	cancel context.CancelFunc
	// running is held for reading by each callback.
	running sync.RWMutex
	// failure is the error of the first callback that has failed.
	failure atomic.Pointer[apiError]
}

func (c *call) expectCallbacks() *callbacks {
	group := &callbacks{parent: c}
	group.ctx, group.cancel = context.WithCancel(c.request.Context())
	c.waitingCalls.Store(c.id, group)
	return group
}

// end cancels the callbacks that are still open, and waits for them. It returns the first failure, or nil.
func (g *callbacks) end() *apiError {
	g.parent.waitingCalls.Delete(g.parent.id)
	g.cancel()
	g.running.Lock()
	defer g.running.Unlock()
	return g.failure.Load()
}

func (g *callbacks) serve(c *call) *apiError {
	g.running.RLock()
	defer g.running.RUnlock()
	if g.ctx.Err() != nil {
		return errClientLeft()
	}
	ctx, cancel := context.WithCancel(c.request.Context())
	context.AfterFunc(g.ctx, cancel) // The group always ends, which also frees this context.
	c.request = c.request.WithContext(ctx)
	err := c.joinParent(g.parent)
	if err == nil {
		err = c.checkAndRoute()
	}
	c.settle()
	g.failure.CompareAndSwap(nil, err)
	return err
}

// joinParent makes a callback a part of the client's request. The router made this body from the summary of that
// request, so the client's own body takes its place, and the client's models and limits apply.
func (c *call) joinParent(parent *call) *apiError {
	c.parent = parent
	c.caller = parent.caller
	c.requestID = parent.requestID

	merged, err := parent.prompt.Merge(parent.body, c.body.Bytes())
	if err != nil {
		return c.routerFailed(err.Error())
	}
	c.body = merged.Body.Without("stream", "stream_options").With("model", requestbody.Quote(c.options.Model))
	c.options.Stream = false
	c.prompt, err = requestbody.ReadChat(c.body)
	if err != nil {
		return c.routerFailed(err.Error())
	}
	return nil
}
