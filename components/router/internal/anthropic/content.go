package anthropic

import "iter"

// paragraphBreak is the escaped text between two texts that become one.
const paragraphBreak = `\n\n`

// block is a content block of a request.
type block struct {
	object
	kind string
}

// part is a piece of a chat message: either escaped text, or the JSON of an image or a file.
type part struct {
	text  fragments
	media fragments
}

func textPart(pieces ...string) part { return part{text: pieces} }

// blocks yields the blocks of some content, and refuses those of other kinds. A string stands for one text block.
// No kind may contain itself, which bounds how often a byte of the request is read.
func blocks(content value, kinds ...string) iter.Seq[block] {
	return func(yield func(block) bool) {
		if isString(content.raw) {
			yield(block{object{content, []field{{"text", content.raw}}}, "text"})
			return
		}
		if content.isSet() && !isArray(content.raw) {
			content.refuse("the value must be a string or a list of blocks")
		}
		for item := range content.items() {
			o := item.object()
			if !yield(block{o, o.get("type").required().oneOf(kinds...)}) {
				return
			}
		}
	}
}

// readParts translates content whose blocks all become parts.
func readParts(content value, kinds ...string) []part {
	var parts []part
	for b := range blocks(content, kinds...) {
		parts = appendParts(parts, b)
	}
	return parts
}

func appendParts(parts []part, b block) []part {
	switch b.kind {
	case "text":
		return appendText(parts, "", b.get("text").required())
	case "image":
		return append(parts, imagePart(b))
	case "document":
		return appendDocument(parts, b)
	case "search_result":
		refuseCitations(b)
		parts = appendText(parts, "Title: ", b.get("title"))
		parts = appendText(parts, "Source: ", b.get("source"))
		return append(parts, readParts(b.get("content").required(), "text")...)
	case "tool_reference":
		// The backend has been given every tool, even those whose loading was deferred.
		return appendText(parts, "This tool is available: ", b.get("tool_name").required())
	}
	return parts
}

// appendText appends a string after its label, unless the string is empty.
func appendText(parts []part, label string, v value) []part {
	text := v.text()
	switch {
	case text == "":
		return parts
	case label == "":
		return append(parts, textPart(text))
	default:
		return append(parts, textPart(label, text))
	}
}

func imagePart(b block) part {
	b.get("transformations").object().get("oversized_image").oneOf("downsize")
	source := b.get("source").required().object()
	var url fragments
	if source.get("type").required().oneOf("base64", "url") == "url" {
		url.add(source.get("url").required().text())
	} else {
		url = dataURL(source, "image/jpeg", "image/png", "image/gif", "image/webp")
	}
	var p part
	p.media.addBetween(`{"type":"image_url","image_url":{"url":"`, url, `"}}`)
	return p
}

func appendDocument(parts []part, b block) []part {
	refuseCitations(b)
	parts = appendText(parts, "Title: ", b.get("title"))
	parts = appendText(parts, "Context: ", b.get("context"))
	source := b.get("source").required().object()
	switch source.get("type").required().oneOf("base64", "text", "content") {
	case "text":
		return appendText(parts, "", source.get("data").required())
	case "content":
		return append(parts, readParts(source.get("content").required(), "text", "image")...)
	default:
		var p part
		p.media.addBetween(`{"type":"file","file":{"filename":"document.pdf","file_data":"`,
			dataURL(source, "application/pdf"), `"}}`)
		return append(parts, p)
	}
}

func dataURL(source object, mediaTypes ...string) fragments {
	mediaType := source.get("media_type").required().oneOf(mediaTypes...)
	return fragments{"data:", mediaType, ";base64,", source.get("data").required().text()}
}

func refuseCitations(b block) {
	if enabled := b.get("citations").object().get("enabled"); enabled.isTrue() {
		enabled.refuse("a chat backend cannot cite its sources")
	}
}

// joinTexts returns text parts as one escaped text, which is the form that every backend takes.
func joinTexts(parts []part) fragments {
	var out fragments
	for _, p := range parts {
		out.addItem(paragraphBreak, p.text...)
	}
	return out
}

// listParts returns the JSON of the parts, with commas between them.
func listParts(parts []part) fragments {
	var out fragments
	for _, p := range parts {
		out.addItem(",", p.media...)
		if p.media == nil {
			out.addBetween(`{"type":"text","text":"`, p.text, `"}`)
		}
	}
	return out
}
