"""A command's result, as text or as JSON."""

import json
from enum import StrEnum
from typing import Any

from rich.console import RenderableType

from np_cli.output import terminal
from np_core.system.serialization import to_plain

SCHEMA = 1


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"

    def show(self, result: object, *as_text: RenderableType, width: int = terminal.WIDE) -> None:
        if self is Format.JSON:
            terminal.write(as_json(result))
        else:
            terminal.show(*as_text, width=width)


def as_json(result: Any) -> str:
    return json.dumps({"schema": SCHEMA, **to_plain(result)}, indent=2) + "\n"
