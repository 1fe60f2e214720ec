package router

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"time"

	"k8s.io/utils/ptr"
)

// cacheSettings returns those for this request. Where there are decisions, the cache is on only under one that asks
// for it.
func (e *exchange) cacheSettings() cacheSettings {
	settings := e.config.Global.Stores.Cache
	if len(e.config.Routing.Decisions) == 0 {
		return settings
	}
	p := ptr.Deref(e.decision.plugin("semantic-cache"), plugin{})
	settings.Enabled = settings.Enabled && ptr.Deref(p.Enabled, false)
	settings.Threshold = ptr.Deref(p.Threshold, settings.Threshold)
	settings.TTLSeconds = ptr.Deref(p.TTLSeconds, settings.TTLSeconds)
	return settings
}

// lookUp returns a hit, or else adds a pending entry. It reads the rebuilt request, and so it misses some texts that
// the signals see.
func (e *exchange) lookUp(request object) *reply {
	settings := e.cacheSettings()
	if !settings.Enabled {
		return nil
	}
	text := lastUserText(rebuild(request), "")
	if text == "" {
		return nil
	}
	e.log.Info("Looking in the cache", "query", text)
	question := embed(e.headers[userHeader], text)
	answer, similarity := e.cache.nearest(question)
	e.similarity = similarity
	if answer != nil && similarity >= settings.Threshold {
		return e.hit(answer)
	}
	pending := &entry{requestID: e.headers[requestIDHeader], question: question}
	if settings.TTLSeconds > 0 {
		pending.expiry = time.Now().Add(time.Duration(settings.TTLSeconds) * time.Second)
	}
	e.cache.add(pending, settings.MaxEntries)
	return nil
}

// store keeps an answer, whatever its status was.
func (e *exchange) store(answer []byte) {
	id := e.headers[requestIDHeader]
	if id != "" && e.cacheSettings().Enabled && !e.cache.complete(id, answer) {
		e.log.Error("The cache has no pending request with this ID", "id", id)
	}
}

func (e *exchange) hit(stored []byte) *reply {
	r := &reply{status: http.StatusOK, headers: headers{"content-type": jsonType}, body: stored}
	var c completion
	if json.Unmarshal(stored, &c) == nil && (c.Choices != nil || e.wantsStream) {
		c.ID, c.Created = fmt.Sprint("chatcmpl-cache-", time.Now().Unix()), time.Now().Unix()
		r = c.reply(e.wantsStream)
	}
	maps.Copy(r.headers, headers{
		"x-vsr-cache-hit":         "true",
		"x-vsr-cache-similarity":  fmt.Sprintf("%.4f", e.similarity),
		"x-vsr-selected-category": e.decision.name(),
		decisionHeader:            e.decision.name(),
	})
	r.headers.setList("x-vsr-matched-keywords", e.signals["keyword"])
	return r
}
