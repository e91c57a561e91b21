"""Makes altered copies of model files."""

import io
import json
import zipfile

import numpy as np


def rewritten(source, target, changes):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes[name](old.read(name)) if name in changes else old.read(name))
    return target


def card_with(**values):
    return {"model.json": lambda data: json.dumps(json.loads(data) | values)}


def array_with(name, change):
    def replace(data):
        buffer = io.BytesIO()
        np.save(buffer, change(np.load(io.BytesIO(data))), allow_pickle=True)
        return buffer.getvalue()

    return {f"{name}.npy": replace}


def templates_with(**parts):
    return {"templates.json": lambda data: json.dumps([found | parts for found in json.loads(data)])}
