"""A share with its confidence interval."""

from typing import Any

from np_core.training.under_attack import wilson_interval


def rate(count: int, total: int) -> dict[str, Any]:
    interval = [round(end, 3) for end in wilson_interval(count, total)] if total else None
    return {"count": count, "of": total, "interval": interval}
