"""Authorship attribution for C++ by normalize-and-predict. These names are the public API."""

from np_core.attacking import attack
from np_core.auditing import audit
from np_core.errors import NpError
from np_core.fixing import fix
from np_core.learn.evaluation import evaluate
from np_core.learn.model_file import load_model, save_model
from np_core.learn.training import train
from np_core.normalizing import normalize
from np_core.scanning import scan
from np_core.settings import Settings, load_settings
from np_core.stress import robustness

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
