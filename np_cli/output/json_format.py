"""Results as JSON."""

import json
from typing import Any

from np_core.system.serialization import to_plain

SCHEMA = 1


def as_json(result: Any) -> str:
    return json.dumps({"schema": SCHEMA, **to_plain(result)}, indent=2) + "\n"
