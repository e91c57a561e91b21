"""Authorship attribution for C++ by normalize-and-predict. These names are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "NpError": "system.errors",
    "Settings": "analysis.settings",
    "attack": "attacks.attacking",
    "audit": "training.auditing",
    "evaluate": "training.evaluation",
    "fix": "exposure.fixing",
    "load_model": "model.model_file",
    "load_settings": "analysis.settings",
    "normalize": "analysis.normalizing",
    "robustness": "scanning.pipeline",
    "save_model": "model.model_file",
    "scan": "scanning.pipeline",
    "train": "training.trainer",
}
__all__ = [*_MODULES]

if TYPE_CHECKING:
    from np_core.analysis.normalizing import normalize as normalize
    from np_core.analysis.settings import Settings as Settings
    from np_core.analysis.settings import load_settings as load_settings
    from np_core.attacks.attacking import attack as attack
    from np_core.exposure.fixing import fix as fix
    from np_core.model.model_file import load_model as load_model
    from np_core.model.model_file import save_model as save_model
    from np_core.scanning.pipeline import robustness as robustness
    from np_core.scanning.pipeline import scan as scan
    from np_core.system.errors import NpError as NpError
    from np_core.training.auditing import audit as audit
    from np_core.training.evaluation import evaluate as evaluate
    from np_core.training.trainer import train as train
else:

    def __getattr__(name: str) -> object:
        """Each is imported at its first use, so that a command pays only for what it does."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
