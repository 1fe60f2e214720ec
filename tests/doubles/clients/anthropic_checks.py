"""The checks with Anthropic's client."""
from collections.abc import Callable, Iterator
from typing import Any

import anthropic

import common
from common import JSON_TOKENS, QUESTION, SYSTEM, TEXT_TOKENS, expect, expect_equal

PROMPT = {"system": SYSTEM, "messages": [{"role": "user", "content": QUESTION}]}
IMAGE_BLOCK = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": common.IMAGE}}
TOOL_QUESTION = {"role": "user", "content": common.TOOL_QUESTION}
TOOLS = [{"name": common.TOOL_NAME, "input_schema": common.TOOL_SCHEMA}]
# The client has no parameter for this, and a tiny model needs it to answer alike each time.
GREEDY = {"extra_body": {"temperature": 0}}


def text_of(message: anthropic.types.Message) -> str:
    return "".join(block.text for block in message.content if block.type == "text")


class AnthropicChecks(common.Checks):
    name = "anthropic"
    library = anthropic

    def connect(self, key: str) -> anthropic.Anthropic:
        return anthropic.Anthropic(base_url=self.options.base_url, api_key=key, max_retries=0, timeout=120)

    def ask(self, client: anthropic.Anthropic, model: str) -> None:
        client.messages.create(model=model, max_tokens=1, **PROMPT)

    def check_error_body(self, body: Any) -> None:
        expect_equal(body.get("type"), "error", "the body's type")
        expect(body["error"]["message"] and body["error"]["type"], f"the error is {body}")

    def own_checks(self) -> Iterator[tuple[Callable[[str], None], list[str]]]:
        for check in (self.chat, self.structured_output, self.stream, self.tool_call, self.streamed_tool_call):
            yield check, ["auto", self.options.model]
        for check in (self.image_with_text, self.image_alone):
            yield check, ["auto", self.options.vision_model]

    def check_answer(self, message: anthropic.types.Message) -> None:
        self.check_text(text_of(message), System=SYSTEM, Question=QUESTION)
        expect(message.stop_reason in ("end_turn", "max_tokens"), f"stop_reason is {message.stop_reason}")
        cached = message.usage.cache_read_input_tokens or 0
        self.check_usage(message.usage.input_tokens + cached, message.usage.output_tokens)

    def chat(self, model: str) -> None:
        self.check_answer(self.client.messages.create(model=model, max_tokens=TEXT_TOKENS, **PROMPT, **GREEDY))

    def structured_output(self, model: str) -> None:
        parse = self.client.messages.parse
        message = parse(model=model, max_tokens=JSON_TOKENS, output_format=common.Capital, **PROMPT, **GREEDY)
        expect(isinstance(message.parsed_output, common.Capital), f"the content is {message.content}")

    def stream(self, model: str) -> None:
        with self.client.messages.stream(model=model, max_tokens=TEXT_TOKENS, **PROMPT, **GREEDY) as stream:
            text, message = "".join(stream.text_stream), stream.get_final_message()
        expect_equal(text, text_of(message), "the streamed text")
        self.check_answer(message)

    def tool_call(self, model: str) -> None:
        self.use_tool(model, self.client.messages.create)

    def streamed_tool_call(self, model: str) -> None:
        def create(**request: Any) -> anthropic.types.Message:
            with self.client.messages.stream(**request) as stream:
                return stream.get_final_message()

        self.use_tool(model, create)

    def use_tool(self, model: str, create: Callable[..., anthropic.types.Message]) -> None:
        shared = {"model": model, "tools": TOOLS, **GREEDY}
        first = create(messages=[TOOL_QUESTION], tool_choice={"type": "any"}, max_tokens=JSON_TOKENS, **shared)
        expect_equal(first.stop_reason, "tool_use", "stop_reason")
        call = next(block for block in first.content if block.type == "tool_use")
        self.check_tool_call(call.name, call.input)
        used = {"type": "tool_use", "id": call.id, "name": call.name, "input": call.input}
        result = {"type": "tool_result", "tool_use_id": call.id, "content": common.TOOL_RESULT}
        messages = [TOOL_QUESTION, {"role": "assistant", "content": [used]}, {"role": "user", "content": [result]}]
        second = create(messages=messages, tool_choice={"type": "none"}, max_tokens=TEXT_TOKENS, **shared)
        self.check_text(text_of(second), Question=common.TOOL_QUESTION, ToolResult=common.TOOL_RESULT)

    def image_with_text(self, model: str) -> None:
        self.show_image(model, [{"type": "text", "text": common.IMAGE_QUESTION}, IMAGE_BLOCK], common.IMAGE_QUESTION)

    def image_alone(self, model: str) -> None:
        self.show_image(model, [IMAGE_BLOCK], "")

    def show_image(self, model: str, blocks: list[Any], question: str) -> None:
        messages = [{"role": "user", "content": blocks}]
        answer = self.client.messages.create(model=model, max_tokens=TEXT_TOKENS, messages=messages, **GREEDY)
        self.check_text(text_of(answer), Question=question, Images=1)
