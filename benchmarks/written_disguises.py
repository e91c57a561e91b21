"""Which of the model-written disguises keep their original's `strict` form."""

import json
from pathlib import Path

import typer

import np_core

FOLDER = Path(__file__).parent.parent / "tests" / "rewrite" / "disguises"
ORIGINAL = "original.cpp"


def undone(folder: Path) -> dict[str, bool]:
    """By the program and the disguise."""
    forms = {form.path: form.text for form in np_core.normalize(folder, form="strict")}
    return {
        f"{path.parent.name}/{path.stem}": text is not None and text == forms[path.with_name(ORIGINAL)]
        for path, text in forms.items()
        if path.name != ORIGINAL
    }


def main() -> None:
    for folder in sorted(filter(Path.is_dir, FOLDER.iterdir())):
        found = undone(folder)
        left = [name for name, is_undone in found.items() if not is_undone]
        print(
            json.dumps({"set": folder.name, "undone": len(found) - len(left), "of": len(found), "left": left})
        )


if __name__ == "__main__":
    typer.run(main)
