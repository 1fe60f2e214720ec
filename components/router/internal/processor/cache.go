package processor

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/processor/answercache"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
)

// findRepeat sets the call's cacheKey if the request may be cached, and looks for the answer to the very same request.
// Such a request would meet the same rules again, so the router need not be asked.
func (c *call) findRepeat() (answercache.Answer, bool) {
	settings := c.config.Rules.Cache
	if settings == nil || !c.api.isChat() {
		return answercache.Answer{}, false
	}
	isKnown := c.caller.credential != "" || c.caller.identity.Get(userHeader) != ""
	if !isKnown && !settings.Shared {
		return answercache.Answer{}, false
	}

	context := answercache.NewContext()
	fmt.Fprintf(context, "%q %q\n", settings.Version, c.request.URL.RawQuery)
	if !settings.Shared || c.config.Rules.ReadsIdentity {
		fmt.Fprintf(context, "%q %q\n", c.caller.credential, c.caller.identity) // A map is printed in order.
	}
	question := c.prompt.SplitQuestion(c.body, context)
	c.cacheKey = new(answercache.NewKey(context, question))
	answer, found := c.cache.Get(*c.cacheKey)
	return answer, found && c.mayGet(answer)
}

// openHit returns the answer that the router has found for a similar question, if it belongs to this request's context.
func (c *call) openHit(hit routerclient.Reply) (answercache.Answer, bool) {
	if c.cacheKey == nil {
		return answercache.Answer{}, false
	}
	answer, isOwn := c.cacheKey.Decrypt(contentOf(hit.Body), hit.Header.Get(routerclient.DecisionHeader))
	return answer, isOwn && c.mayGet(answer)
}

// mayGet reports whether the caller may use the model that gave an answer, which in a shared cache it may not.
func (c *call) mayGet(answer answercache.Answer) bool {
	model := c.models[answer.Model]
	return model != nil && c.caller.mayUse(model)
}

// store keeps a whole answer for exact repeats, and returns it encrypted for the router's cache. It returns "" for an
// answer that is not to be cached.
func (c *call) store(answer answercache.Answer) string {
	rule := c.config.Rules.Decisions[answer.Decision]
	isFit := len(answer.Body) > 0 && len(answer.Body) <= answercache.MaxAnswerBytes &&
		(answer.IsStream || gjson.GetBytes(answer.Body, "choices.0").Exists()) // Some servers give an error with 200.
	if c.cacheKey == nil || !rule.Caches || !isFit {
		return ""
	}
	packed, err := answercache.Pack(answer)
	if err != nil {
		return ""
	}
	c.cache.Put(*c.cacheKey, packed, time.Duration(rule.TTLSeconds)*time.Second)
	c.outcome.cache = cacheMiss
	return c.cacheKey.Encrypt(packed, answer.Decision)
}

// writeCached gives the client a stored answer, which costs no tokens. header holds the router's headers for a hit.
func (c *call) writeCached(answer answercache.Answer, header http.Header) *apiError {
	c.outcome.model = answer.Model
	c.outcome.cache = cacheHit
	to := c.writer.Header()
	maps.Copy(to, header)
	to.Set(routerclient.CacheHitHeader, "true")
	to.Set(routerclient.SelectedModelHeader, answer.Model)
	if answer.Decision != "" {
		to.Set(routerclient.DecisionHeader, answer.Decision)
	}
	if answer.IsStream {
		c.relayStream(bytes.NewReader(answer.Body), nil)
		return nil
	}
	return c.writeWhole(answer.Body)
}
