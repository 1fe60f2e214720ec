package processor

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"time"

	"kingpost.io/kingpost/components/router/internal/anthropic"
	"kingpost.io/kingpost/components/router/internal/processor/answercache"
	"kingpost.io/kingpost/components/router/internal/processor/forward"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
)

// writeAnswer passes a backend's successful answer on to the client.
func (c *call) writeAnswer(answer *forward.Answer) *apiError {
	c.outcome.usage = tokens.Usage{Input: c.inputEstimate, Estimated: true} // This holds until the answer says more.
	decisionName, err := c.beginAnswer()
	if err != nil {
		return err
	}
	copyAnswerHeaders(c.writer.Header(), answer)
	c.setInboundProtocol()
	record := answercache.Answer{Model: answer.Model.Name, Decision: decisionName, IsStream: answer.IsStream}
	switch {
	case answer.IsStream:
		c.metrics.firstEvent.WithLabelValues(answer.Model.Name).Observe(time.Since(c.start).Seconds())
		c.relayStream(io.MultiReader(bytes.NewReader(answer.Start), answer.Rest), &record)
	case answer.Rest != nil && c.api.isChat():
		return errBadAnswer("The backend's answer is larger than the limit of %d MiB.", maxChatAnswerBytes>>20)
	case answer.Rest != nil:
		c.relayLongAnswer(answer)
	case !json.Valid(answer.Start):
		answer.Result = forward.Failed
		c.outcome.usage = tokens.Usage{}
		return errBadAnswer("The backend's answer is not JSON. The endpoint's path may be wrong.")
	default:
		c.outcome.usage = tokens.InAnswer(answer.Start, c.inputEstimate)
		record.Body = answer.Start
		record.Body, err = c.endAnswer(record)
		if err != nil {
			return err
		}
		return c.writeWhole(record.Body)
	}
	if c.outcome.interrupted {
		answer.Result = forward.Interrupted
	}
	return nil
}

// beginAnswer tells the router that the answer has begun. It passes the router's headers on to the client, and returns
// the name of the decision that matched.
func (c *call) beginAnswer() (decisionName string, _ *apiError) {
	if c.exchange == nil {
		return "", nil
	}
	reply, err := c.exchange.AnswerBegins(http.StatusOK)
	if err != nil {
		c.endExchange()
		c.cacheKey = nil
		if c.config.Rules.InspectsAnswers() { // Otherwise only the router's metrics miss this answer.
			return "", c.routerFailed(err.Error())
		}
	}
	maps.Copy(c.writer.Header(), reply.Header)
	return reply.Header.Get(routerclient.DecisionHeader), nil
}

// setInboundProtocol corrects a header of the router, which is only ever shown chat completions.
func (c *call) setInboundProtocol() {
	const key = "X-Vsr-Inbound-Protocol"
	if header := c.writer.Header(); c.api == apiMessages && header.Get(key) != "" {
		header.Set(key, "anthropic")
	}
}

// endAnswer caches an answer and tells the router of it. It returns the body for the client, which the router may have
// changed. record.Body is empty if the answer is not whole.
func (c *call) endAnswer(record answercache.Answer) ([]byte, *apiError) {
	if c.exchange == nil {
		return record.Body, nil
	}
	defer c.endExchange()
	if record.IsStream || !c.config.Rules.Decisions[record.Decision].InspectsAnswers {
		// The router needs no text to count tokens. If it waits for an answer to store, it would store an empty one too,
		// which would then stand in the way of the real one.
		isAwaited := c.cacheKey != nil && c.config.Rules.Decisions[record.Decision].Caches
		if encrypted := c.store(record); encrypted != "" || !isAwaited {
			_, _ = c.exchange.AnswerEnds(completionFor(record.Model, encrypted, c.outcome.usage))
		}
		return record.Body, nil
	}

	reply, err := c.exchange.AnswerEnds(record.Body)
	switch {
	case err != nil:
		return nil, c.routerFailed(err.Error())
	case reply.Status >= http.StatusBadRequest:
		return nil, errFromBody(reply.Status, "refused_by_rules", reply.Body)
	}
	maps.Copy(c.writer.Header(), reply.Header)
	if len(reply.Header) == 0 && len(reply.Body) == 0 { // A repeat would lack the router's warning.
		c.store(record)
	}
	if len(reply.Body) > 0 {
		return reply.Body, nil
	}
	return record.Body, nil
}

// writeRoutersAnswer passes on a chat completion that the router has made itself.
func (c *call) writeRoutersAnswer(reply routerclient.Reply) *apiError {
	maps.Copy(c.writer.Header(), reply.Header)
	return c.writeWhole(reply.Body)
}

// writeWhole gives the client a whole answer, in the form that it asked for.
func (c *call) writeWhole(body []byte) *apiError {
	if c.api.isChat() && c.options.Stream {
		events, err := eventsOf(body)
		if err != nil {
			return errBadAnswer("The answer is not a chat completion.")
		}
		c.relayStream(bytes.NewReader(events), nil)
		return nil
	}
	if c.api == apiMessages {
		var err error
		if body, err = anthropic.Message(body, c.reportedModel()); err != nil {
			return errBadAnswer("The answer cannot be translated: %v", err)
		}
	}
	c.settle()
	c.writer.writeJSON(http.StatusOK, body)
	return nil
}

func (c *call) reportedModel() string { return cmp.Or(c.outcome.model, c.options.Model) }

// relayLongAnswer passes on an answer as it comes. It keeps the answer's end, where most servers put the usage.
func (c *call) relayLongAnswer(answer *forward.Answer) {
	const keptBytes = 16 << 10
	c.writer.begin(http.StatusOK, "application/json")
	err := c.writer.write(answer.Start)
	end := bytes.Clone(answer.Start[len(answer.Start)-keptBytes:])
	piece := make([]byte, 32<<10)
	for err == nil {
		n, readErr := answer.Rest.Read(piece)
		end = append(end, piece[:n]...)
		end = end[:copy(end, end[len(end)-keptBytes:])]
		err = cmp.Or(c.writer.write(piece[:n]), readErr)
	}
	c.outcome.usage = tokens.InPieces(answer.Start, end, c.inputEstimate)
	c.settle()
	if !errors.Is(err, io.EOF) {
		c.noteBreak()
	}
}

// noteBreak records why an answer that had begun did not reach its end.
func (c *call) noteBreak() {
	if c.writer.failed || c.request.Context().Err() != nil {
		c.outcome.cause = errClientLeft().code
		return
	}
	c.outcome.cause = errInterrupted().code
	c.outcome.interrupted = true
}
