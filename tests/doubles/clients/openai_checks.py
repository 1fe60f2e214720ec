"""The checks with OpenAI's client."""
import json
import math
from collections.abc import Callable, Iterator
from typing import Any

import openai

import common
from common import QUESTION, SYSTEM, expect, expect_equal

MESSAGES = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": QUESTION}]
IMAGE_PART = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + common.IMAGE}}
TOOL_QUESTION = {"role": "user", "content": common.TOOL_QUESTION}
TOOLS = [{"type": "function", "function": {"name": common.TOOL_NAME, "parameters": common.TOOL_SCHEMA}}]
SHORT = {"max_tokens": common.TEXT_TOKENS, "temperature": 0}
WHOLE = {"max_tokens": common.JSON_TOKENS, "temperature": 0}


class OpenAIChecks(common.Checks):
    name = "openai"
    library = openai

    def connect(self, key: str) -> openai.OpenAI:
        return openai.OpenAI(base_url=self.options.base_url + "/v1", api_key=key, max_retries=0, timeout=120)

    def ask(self, client: openai.OpenAI, model: str) -> None:
        client.chat.completions.create(model=model, messages=MESSAGES, max_tokens=1)

    def check_error_body(self, body: Any) -> None:
        expect(body["error"]["message"] and body["error"]["type"], f"the error is {body}")

    def own_checks(self) -> Iterator[tuple[Callable[[str], None], list[str]]]:
        for check in (self.chat, self.structured_output, self.stream, self.stream_with_usage):
            yield check, ["auto", self.options.model]
        for check in (self.tool_call, self.streamed_tool_call):
            yield check, ["auto", self.options.model]
        for check in (self.image_with_text, self.image_alone):
            yield check, ["auto", self.options.vision_model]
        for check in (self.completion, self.streamed_completion, self.response, self.streamed_response):
            yield check, [self.options.model]
        yield self.embeddings, [self.options.embedding_model]

    def check_answer(self, text: str | None) -> None:
        self.check_text(text, System=SYSTEM, Question=QUESTION)

    def chat(self, model: str) -> None:
        answer = self.client.chat.completions.create(model=model, messages=MESSAGES, **SHORT)
        self.check_answer(answer.choices[0].message.content)
        self.check_usage(answer.usage.prompt_tokens, answer.usage.completion_tokens)

    def structured_output(self, model: str) -> None:
        parse = self.client.chat.completions.parse
        message = parse(model=model, messages=MESSAGES, response_format=common.Capital, **WHOLE).choices[0].message
        expect(isinstance(message.parsed, common.Capital), f"the message is {message}")

    def stream(self, model: str) -> None:
        text, reason = "", None
        for chunk in self.client.chat.completions.create(model=model, messages=MESSAGES, stream=True, **SHORT):
            text += chunk.choices[0].delta.content or ""
            reason = chunk.choices[0].finish_reason
        self.check_answer(text)
        expect(reason in ("stop", "length"), f"the last chunk's finish_reason is {reason}")

    def stream_with_usage(self, model: str) -> None:
        *chunks, last = self.client.chat.completions.create(
            model=model, messages=MESSAGES, stream=True, stream_options={"include_usage": True}, **SHORT
        )
        self.check_answer("".join(chunk.choices[0].delta.content or "" for chunk in chunks))
        expect_equal(last.choices, [], "the last chunk's list of choices")
        self.check_usage(last.usage.prompt_tokens, last.usage.completion_tokens)

    def tool_call(self, model: str) -> None:
        self.use_tool(model, self.client.chat.completions.create)

    def streamed_tool_call(self, model: str) -> None:
        def create(**request: Any) -> Any:
            with self.client.chat.completions.stream(**request) as stream:
                stream.until_done()
                return stream.current_completion_snapshot

        self.use_tool(model, create)

    def use_tool(self, model: str, create: Callable[..., Any]) -> None:
        first = create(model=model, messages=[TOOL_QUESTION], tools=TOOLS, tool_choice="required", **WHOLE).choices[0]
        expect_equal(first.finish_reason, "tool_calls", "finish_reason")
        call = first.message.tool_calls[0]
        self.check_tool_call(call.function.name, json.loads(call.function.arguments))
        function = {"name": call.function.name, "arguments": call.function.arguments}
        messages = [
            TOOL_QUESTION,
            {"role": "assistant", "tool_calls": [{"id": call.id, "type": "function", "function": function}]},
            {"role": "tool", "tool_call_id": call.id, "content": common.TOOL_RESULT},
        ]
        second = create(model=model, messages=messages, tools=TOOLS, tool_choice="none", **SHORT).choices[0]
        self.check_text(second.message.content, Question=common.TOOL_QUESTION, ToolResult=common.TOOL_RESULT)

    def image_with_text(self, model: str) -> None:
        self.show_image(model, [{"type": "text", "text": common.IMAGE_QUESTION}, IMAGE_PART], common.IMAGE_QUESTION)

    def image_alone(self, model: str) -> None:
        self.show_image(model, [IMAGE_PART], "")

    def show_image(self, model: str, parts: list[Any], question: str) -> None:
        messages = [{"role": "user", "content": parts}]
        answer = self.client.chat.completions.create(model=model, messages=messages, **SHORT)
        self.check_text(answer.choices[0].message.content, Question=question, Images=1)

    def completion(self, model: str) -> None:
        answer = self.client.completions.create(model=model, prompt="Once upon a", **SHORT)
        self.check_text(answer.choices[0].text, Question="Once upon a")
        self.check_usage(answer.usage.prompt_tokens, answer.usage.completion_tokens)

    def streamed_completion(self, model: str) -> None:
        chunks = self.client.completions.create(model=model, prompt="Once upon a", stream=True, **SHORT)
        self.check_text("".join(chunk.choices[0].text for chunk in chunks), Question="Once upon a")

    def create_response(self, model: str, stream: bool) -> Any:
        return self.client.responses.create(
            model=model, instructions=SYSTEM, input=QUESTION, max_output_tokens=common.JSON_TOKENS, temperature=0,
            stream=stream,
        )

    def response(self, model: str) -> None:
        answer = self.create_response(model, stream=False)
        self.check_answer(answer.output_text)
        self.check_usage(answer.usage.input_tokens, answer.usage.output_tokens)

    def streamed_response(self, model: str) -> None:
        *events, last = self.create_response(model, stream=True)
        self.check_answer("".join(event.delta for event in events if event.type == "response.output_text.delta"))
        expect_equal(last.type, "response.completed", "the last event")
        self.check_usage(last.response.usage.input_tokens, last.response.usage.output_tokens)

    def embeddings(self, model: str) -> None:
        # The client asks for base64 unless it is told otherwise.
        both = self.client.embeddings.create(model=model, input=["A cat sleeps.", "Prices rose."])
        alone = self.client.embeddings.create(model=model, input="Prices rose.", encoding_format="float")
        expect_equal([item.index for item in both.data], [0, 1], "the list of indexes")
        distances = [math.dist(item.embedding, alone.data[0].embedding) for item in both.data]
        expect(distances[0] > 0.1 > distances[1], f"the distances to another and to the same text are {distances}")
        expect(both.usage.prompt_tokens > alone.usage.prompt_tokens > 0, f"the usage is {both.usage} and {alone.usage}")
