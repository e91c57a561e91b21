"""Authorship attribution for C++ by normalize-and-predict. These names are the public API."""

from np_core.analysis.normalizing import normalize
from np_core.analysis.settings import Settings, load_settings
from np_core.attacks.attacking import attack
from np_core.exposure.fixing import fix
from np_core.model.model_file import load_model, save_model
from np_core.scanning.pipeline import robustness, scan
from np_core.system.errors import NpError
from np_core.training.auditing import audit
from np_core.training.evaluation import evaluate
from np_core.training.trainer import train

__all__ = [
    "NpError",
    "Settings",
    "attack",
    "audit",
    "evaluate",
    "fix",
    "load_model",
    "load_settings",
    "normalize",
    "robustness",
    "save_model",
    "scan",
    "train",
]
