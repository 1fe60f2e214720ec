package router

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
)

const (
	looperRequestHeader  = "x-vsr-looper-request"
	looperDecisionHeader = "x-vsr-looper-decision"
)

func (d *decision) comparesModels() bool {
	return d != nil && d.Algorithm.Type == "ratings" && len(d.ModelRefs) > 1
}

// compareModels asks each of the decision's models, and answers with one choice from each. It reports no usage.
func (e *exchange) compareModels(ctx context.Context, request object) *reply {
	var (
		models  []string
		choices []choice
	)
	for i, ref := range e.decision.ModelRefs {
		answer, err := e.callBack(ctx, rebuild(request), ref.name(), i+1)
		if err != nil && e.decision.Algorithm.Ratings.OnError == "fail" {
			return errorReply(http.StatusInternalServerError, "Looper execution failed: "+err.Error())
		}
		if err == nil {
			c := newChoice(answer.first().Message.Content)
			c.Index, c.Model = len(choices), ref.name()
			models, choices = append(models, ref.name()), append(choices, c)
		}
	}
	if len(models) == 0 {
		return errorReply(http.StatusInternalServerError, "Looper execution failed: all models failed")
	}
	r := newCompletion("looper", strings.Join(models, ","), choices...).reply(e.wantsStream)
	maps.Copy(r.headers, headers{
		"x-vsr-looper-algorithm":   "ratings",
		"x-vsr-looper-iterations":  strconv.Itoa(len(e.decision.ModelRefs)),
		"x-vsr-looper-models-used": strings.Join(models, ","),
		"x-vsr-looper-model":       models[len(models)-1],
		selectedModelHeader:        models[len(models)-1],
	})
	e.addSignals(r.headers)
	return r
}

// callBack sends a request to the looper's endpoint, with none of the client's headers.
func (e *exchange) callBack(ctx context.Context, request object, model string, iteration int) (completion, error) {
	request.set("model", model)
	request.set("stream", e.wantsStream)
	if !e.wantsStream {
		delete(request, "stream_options")
	}
	looper := e.config.Global.Integrations.Looper
	endpoint := cmp.Or(looper.Endpoint, "http://localhost:8899"+chatPath)
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(toJSON(request)))
	if err != nil {
		return completion{}, err
	}
	for name, value := range looper.Headers {
		call.Header.Set(name, value)
	}
	call.Header.Set("Content-Type", jsonType)
	call.Header.Set(looperRequestHeader, "true")
	call.Header.Set(looperDecisionHeader, e.decision.Name)
	call.Header.Set("x-vsr-looper-iteration", strconv.Itoa(iteration))
	response, err := http.DefaultClient.Do(call)
	if err != nil {
		return completion{}, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	body, err := io.ReadAll(response.Body)
	var answer completion
	switch {
	case err != nil:
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("the request failed with status %d: %s", response.StatusCode, body)
	case e.wantsStream:
		answer = joinChunks(body)
	default:
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

// routeCallBack handles a call of the looper. It believes the headers, reads no signal, and keeps the model.
func (e *exchange) routeCallBack(request object) *reply {
	e.model, e.decision = request.text("model"), e.config.decision(e.headers[looperDecisionHeader])
	r := &reply{headers: headers{selectedModelHeader: e.model}}
	if e.decision == nil {
		r.body = toJSON(request)
		return r
	}
	ref := modelRef{Model: e.model}
	for _, candidate := range e.decision.ModelRefs {
		if candidate.name() == e.model {
			ref = candidate
		}
	}
	r.body, r.removed = toJSON(e.rewrite(request, ref)), []string{"content-length"}
	e.decision.changeHeaders(r)
	return r
}
