"""Results as JSON."""

import json
from dataclasses import asdict
from typing import Any

SCHEMA = 1


def as_json(result: Any) -> str:
    document = result if isinstance(result, dict) else asdict(result)
    return json.dumps({"schema": SCHEMA, **document}, indent=2) + "\n"
