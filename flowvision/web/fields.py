"""The JSON object of a request, with its types checked."""

import json
from typing import TypeVar

from solver.errors import InvalidInput

Value = TypeVar("Value")

KINDS: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "a string",
}


class Fields:
    def __init__(self, values: dict[str, object]) -> None:
        self.values = values

    @classmethod
    def parse(cls, body: bytes) -> "Fields":
        try:
            values = json.loads(body)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise InvalidInput('the request must be a JSON object, such as {"text": "A.A"}')
        return cls(values)

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        return None if self.values.get(name) is None else self.required(name, kind)

    def required(self, name: str, kind: type[Value]) -> Value:
        value = self.values.get(name)
        if type(value) is not kind:  # isinstance would take true for a number
            raise InvalidInput(f'the request needs "{name}" to be {KINDS[kind]}')
        return value
