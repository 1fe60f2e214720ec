package router

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
)

// setReasoning tells the model whether to reason, in the way of its family. The client's own effort is lost, unless
// the family takes an effort and the decision leaves reasoning off.
func (c *config) setReasoning(request object, ref modelRef) {
	effort := cmp.Or(request.text("reasoning_effort"), "low")
	delete(request, "reasoning_effort")
	if ref.UseReasoning {
		effort = cmp.Or(ref.Effort, c.Providers.Defaults.Effort, "medium")
	}
	switch family := c.family(ref.Model); family.Type {
	case "chat_template_kwargs":
		request.setWithin("chat_template_kwargs", family.Parameter, ref.UseReasoning)
	case "reasoning_effort":
		request.setWithin("chat_template_kwargs", family.Parameter, effort)
	}
}

// setSystemPrompt reports whether the decision has a system prompt. A first system message in parts loses its text.
func (d *decision) setSystemPrompt(request object) bool {
	p := d.plugin("system_prompt")
	if p == nil || p.SystemPrompt == "" || !ptr.Deref(p.Enabled, true) {
		return false
	}
	prompt, messages := p.SystemPrompt, messagesOf(request)
	if len(messages) > 0 && messages[0].text("role") == "system" {
		if cmp.Or(p.Mode, "insert") == "insert" {
			prompt += "\n\n" + messages[0].text("content")
		}
		messages = messages[1:]
	}
	request.set("messages", slices.Insert(messages, 0, newMessage("system", prompt)))
	return true
}

func newMessage(role, content string) object {
	return object{"role": toJSON(role), "content": toJSON(content)}
}

// standardParams are the fields that strip_unknown leaves.
var standardParams = strings.Fields(`
	frequency_penalty logit_bias logprobs max_tokens messages model n presence_penalty reasoning_effort response_format
	seed stop stream temperature tool_choice tools top_logprobs top_p user`)

// limitParams reports whether the decision has the plugin request_params.
func (d *decision) limitParams(request object) bool {
	p := d.plugin("request_params")
	if p == nil {
		return false
	}
	for key := range maps.Clone(request) {
		if slices.Contains(p.BlockedParams, key) || p.StripUnknown && !slices.Contains(standardParams, key) {
			delete(request, key)
		}
	}
	for key, limit := range map[string]*int{"max_tokens": p.MaxTokens, "n": p.MaxN} {
		if limit != nil && field[int](request, key) > *limit {
			request.set(key, *limit)
		}
	}
	return true
}

func (d *decision) changeHeaders(r *reply) {
	p := d.plugin("header_mutation")
	if p == nil {
		return
	}
	for _, header := range slices.Concat(p.Add, p.Update) {
		r.headers[header.Name] = header.Value
	}
	r.removed = append(r.removed, p.Delete...)
}
