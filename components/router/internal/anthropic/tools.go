package anthropic

// translateTools sets the tools and the choice among them.
func (r *request) translateTools() {
	var tools fragments
	for tool := range r.source.get("tools").items() {
		tools.addItem(",", function(tool.object())...)
	}
	if len(tools) > 0 {
		r.setList("tools", tools)
	}

	choice := r.source.get("tool_choice").object()
	if !choice.isSet() {
		return
	}
	kind := choice.get("type").required().oneOf("auto", "any", "tool", "none")
	if len(tools) == 0 {
		// Backends refuse any choice without tools, even one that asks for no call.
		if kind == "any" || kind == "tool" {
			choice.refuse("the request has no tools to choose from")
		}
		return
	}
	switch kind {
	case "any":
		r.set("tool_choice", `"required"`)
	case "tool":
		r.set("tool_choice", `{"type":"function","function":{"name":"`, choice.get("name").required().text(), `"}}`)
	default:
		r.set("tool_choice", `"`, kind, `"`)
	}
	if serial := choice.get("disable_parallel_tool_use"); serial.isTrue() {
		r.setNew("parallel_tool_calls", serial.path, "false")
	}
}

// function translates the definition of a tool.
func function(tool object) fragments {
	if kind := tool.get("type"); kind.isSet() && decoded(kind.raw) != "custom" {
		kind.refuse("a chat backend has none of Anthropic's own tools, so a tool must be custom, with an input_schema")
	}
	for caller := range tool.get("allowed_callers").items() {
		caller.oneOf("direct")
	}

	var description fragments
	if text := tool.get("description").text(); text != "" {
		description.add(text)
	}
	for example := range tool.get("input_examples").items() {
		description.addItem(paragraphBreak, "Example input: ", jsonEscaper.Replace(example.wholeObject()))
	}

	out := fragments{`{"type":"function","function":{"name":"`, tool.get("name").required().text(), `"`}
	if len(description) > 0 {
		out.addBetween(`,"description":"`, description, `"`)
	}
	if tool.get("strict").isTrue() {
		out.add(`,"strict":true`)
	}
	out.add(`,"parameters":`, tool.get("input_schema").wholeObject(), "}}")
	return out
}
