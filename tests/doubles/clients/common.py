"""What the checks of both clients share."""
import argparse
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import pydantic

Check = tuple[str, Callable[[], None]]

# A red square, as a PNG in base64.
IMAGE = "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAEUlEQVR42mP4z8CAFTEMLQkAKP8/wc53yE8AAAAASUVORK5CYII="
SYSTEM = "Answer briefly."
QUESTION = "What is the capital of France?"
IMAGE_QUESTION = "Which colour is this?"
TOOL_QUESTION = "How is the weather in Paris?"
TOOL_RESULT = "Sunny, 21 degrees"
TOOL_NAME = "get_weather"
TOOL_SCHEMA = {
    "type": "object",
    "properties": {"city": {"type": "string", "enum": ["Paris", "Rome"]}},
    "required": ["city"],
}
# An answer in text may be cut short. One that has to parse may not.
TEXT_TOKENS, JSON_TOKENS = 24, 200


class Capital(pydantic.BaseModel):
    city: Literal["Paris", "Rome"]
    on_a_river: bool


class Options(argparse.Namespace):
    base_url: str
    key: str
    real: bool
    model: str
    vision_model: str
    embedding_model: str
    forbidden_model: str | None
    restricted_key: str
    limited_key: str | None
    only: str
    skip: str | None


def expect(holds: object, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)


def expect_equal(got: object, want: object, what: str) -> None:
    expect(got == want, f"{what} is {got!r}, not {want!r}")


class Checks(ABC):
    """The checks of one client. A check is named by its client, its method and its model."""

    name: str
    # The client's module, which has its types of errors.
    library: Any

    def __init__(self, options: Options) -> None:
        self.options = options
        self.client = self.connect(options.key)

    @abstractmethod
    def connect(self, key: str) -> Any:
        """Return a client that retries nothing."""

    @abstractmethod
    def ask(self, client: Any, model: str) -> None:
        """Send a short prompt."""

    @abstractmethod
    def check_error_body(self, body: Any) -> None:
        """Check that an error has the form of this client's API."""

    @abstractmethod
    def own_checks(self) -> Iterator[tuple[Callable[[str], None], list[str]]]:
        """Yield each check, with the models for which it runs."""

    def all(self) -> Iterator[Check]:
        named = [self.options.model]
        shared = [
            (self.list_models, named),
            (self.retrieve_model, named),
            (self.wrong_key, named),
            (self.unknown_model, ["no-such-model"]),
            (self.forbidden_model, [self.options.forbidden_model] if self.options.forbidden_model else []),
            (self.spent_limit, named if self.options.limited_key else []),
        ]
        for check, models in [*self.own_checks(), *shared]:
            for model in models:
                yield f"{self.name} {check.__name__} {model}", partial(check, model)

    def check_text(self, text: str | None, **echoed: object) -> None:
        """Check that there is an answer, and that the model server's double got what the keywords say."""
        expect(text and text.strip(), "the answer has no text")
        if not self.options.real:
            echo = json.loads(text or "")
            expect_equal({field: echo[field] for field in echoed}, echoed, "what the backend got")

    def check_usage(self, input_tokens: int, output_tokens: int) -> None:
        expect(input_tokens > 0 and output_tokens > 0, f"the usage is {input_tokens} and {output_tokens} tokens")
        if not self.options.real:
            expect_equal(output_tokens, 20, "the number of output tokens")

    def check_tool_call(self, name: str, arguments: object) -> None:
        expect_equal(name, TOOL_NAME, "the tool")
        expect(arguments in ({"city": "Paris"}, {"city": "Rome"}), f"the arguments are {arguments!r}")

    def list_models(self, model: str) -> None:
        names = [listed.id for listed in self.client.models.list()]
        expect(model in names, f"the models are {names}")

    def retrieve_model(self, model: str) -> None:
        expect_equal(self.client.models.retrieve(model).id, model, "the model")

    def wrong_key(self, model: str) -> None:
        self.refusal(self.library.AuthenticationError, "a-wrong-key", model)

    def unknown_model(self, model: str) -> None:
        self.refusal(self.library.NotFoundError, self.options.key, model)

    def forbidden_model(self, model: str) -> None:
        self.refusal(self.library.PermissionDeniedError, self.options.restricted_key, model)

    def spent_limit(self, model: str) -> None:
        error = self.refusal(self.library.RateLimitError, self.options.limited_key or "", model, tries=20)
        wait = error.response.headers.get("retry-after", "")
        expect(wait.isdigit() and int(wait) > 0, f"Retry-After is {wait!r}")

    def refusal(self, error_type: type[Exception], key: str, model: str, tries: int = 1) -> Any:
        client = self.connect(key)
        try:
            for _ in range(tries):
                self.ask(client, model)
        except error_type as error:
            refused: Any = error
            self.check_error_body(refused.response.json())
            return refused
        raise AssertionError(f"there was no {error_type.__name__}")
