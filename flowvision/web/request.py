"""A request's parameters, which are named as the command line's options are, and its JSON body."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from flowvision.core.screenshot import Screenshot
from flowvision.core.showing import Showing
from flowvision.reading.options import ReadOptions
from flowvision.web.pictures import Pictures
from solver.errors import InvalidInput
from solver.puzzle import FALSE_WORDS, TRUE_WORDS
from solver.wording import one_of, quoted

Value = TypeVar("Value")

OF_OVERLAY = "mistakes", "step", "hint", "pipe", "letters", "animate", "board", "crop"
OF_ANY_ROUTE = "name", "picture", "token"
NUMBER = r"[0-9]{1,9}"
KINDS: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "a string",
}


@dataclass(frozen=True)
class Fields:
    """A JSON object, with the types of its values checked."""

    values: Mapping[str, object]

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        return None if self.values.get(name) is None else self.required(name, kind)

    def required(self, name: str, kind: type[Value]) -> Value:
        value = self.values.get(name)
        if type(value) is not kind:  # isinstance would take true for a number
            raise InvalidInput(f'the request needs "{name}" to be {KINDS[kind]}')
        return value


@dataclass(frozen=True)
class Request:
    parameters: Mapping[str, str]
    body: bytes
    pictures: Pictures

    @cached_property
    def fields(self) -> Fields:
        try:
            values = json.loads(self.body)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise InvalidInput('the request must be a JSON object, such as {"text": "A.A"}')
        return Fields(values)

    @property
    def screenshot(self) -> Screenshot | None:
        key = self.parameters.get("picture")
        return None if key is None else self.pictures.find(key)

    @property
    def showing(self) -> Showing:
        """An unknown name is refused: a misspelt `mistakes` would give the whole level away."""
        given = self.parameters
        for name in given:
            if name not in OF_OVERLAY + OF_ANY_ROUTE:
                raise InvalidInput(
                    f"there is no parameter {quoted(name)}; use {one_of(OF_OVERLAY)}"
                )
        counted_step = re.fullmatch(NUMBER, given.get("step", ""))
        return Showing(
            mistakes=self.switch("mistakes"),
            step=int(counted_step[0]) if counted_step else self.switch("step"),
            hint=self.number("hint"),
            pipes=(given["pipe"],) if "pipe" in given else (),
            letters=self.switch("letters"),
        )

    @property
    def options(self) -> ReadOptions:
        if (crop := self.parameters.get("crop")) is None:
            return ReadOptions()
        if not re.fullmatch(",".join([NUMBER] * 4), crop):
            raise InvalidInput("crop takes X,Y,W,H in pixels, as in crop=0,400,1080,1080")
        left, top, width, height = map(int, crop.split(","))
        return ReadOptions(crop=(left, top, width, height))

    def switch(self, name: str) -> bool:
        """The name alone turns it on."""
        word = self.parameters.get(name, "false").lower() or "true"
        if word not in TRUE_WORDS | FALSE_WORDS:
            raise InvalidInput(f"{name} is true or false, not {quoted(word)}")
        return word in TRUE_WORDS

    def number(self, name: str) -> int | None:
        digits = self.parameters.get(name)
        if digits is not None and not re.fullmatch(NUMBER, digits):
            raise InvalidInput(f"{name} takes a whole number, as in {name}=2")
        return None if digits is None else int(digits)
