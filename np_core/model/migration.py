"""Brings the contents of an earlier release's model file into today's shape, as it is opened."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from np_core.model.evidence.combination import earned_share

_Arrays = Mapping[str, NDArray[Any]]

# Format 3 mixed its views in these shares. A later view that was nearly always right got more.
_VIEW_SHARES = {"raw": 0.9, "standard": 0.09, "strict": 0.01}


def migrated(document: Any, arrays: _Arrays) -> tuple[Any, _Arrays]:
    added: dict[str, NDArray[Any]] = {}
    if document["format"] < 3:  # these have one kind of calibration, and know no templates
        for view in document["views"].values():
            view["calibration"]["type"] = "softmax"
        added["fingerprints/common"] = np.zeros(0, np.uint32)
        added["fingerprints/is_whole"] = np.zeros(len(arrays["folds"]), bool)
    if document["format"] < 4:
        added["project/marks"] = added["project/names"] = np.zeros(0, np.uint32)
        if document.get("joint"):
            conditions = [_condition(form, view) for form, view in document["views"].items()]
            document["joint"]["combination"] = {"conditions": conditions}
    return document, ChainMap(added, cast(Any, arrays))


def _condition(form: str, view: Any) -> dict[str, Any]:
    tested = sum(count for *_, count in view.get("confusion", ()))
    share = max(_VIEW_SHARES[form], earned_share((view["accuracy"] or 0) * tested, tested))
    return {"share": share, "weights": {form: 1}, "odds": view["calibration"]["odds"]}
