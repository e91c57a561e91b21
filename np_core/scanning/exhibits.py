"""What a report shows of a file, for a reader who does not have it."""

from dataclasses import dataclass, replace

from np_core.exposure.findings import Finding
from np_core.scanning.past_habits import Contrast, Mask

Span = tuple[int, int]
Lines = tuple[int, ...]  # in order, counted from 1


@dataclass(frozen=True)
class Clue:
    finding: Finding
    spans: tuple[Span, ...]  # in the exhibit's text


@dataclass(frozen=True)
class PastFile:
    author: str
    path: str
    text: str


@dataclass(frozen=True)
class Exhibit:
    """A file's texts."""

    text: str
    clues: tuple[Clue, ...]  # toward the best candidate, whoever ran the command
    normal_form: str
    contrast: Contrast | None = None  # with the claimed author's past work; one file of a program has it
    beside: tuple[PastFile, ...] = ()  # to read it against
    starter_lines: Lines = ()

    def masked(self, text: Mask, path: Mask, person: Mask) -> "Exhibit":
        """With each text, path and name that came from a user passed through its mask.

        The clues are left out, since their spans are of the text as it was.
        """
        return Exhibit(
            text(self.text),
            (),
            text(self.normal_form),
            self.contrast and self.contrast.masked(text, path, person),
            tuple(PastFile(person(file.author), path(file.path), text(file.text)) for file in self.beside),
            self.starter_lines,
        )


@dataclass(frozen=True)
class CopyExhibit:
    """Each pair is for the two files. Only so many copies are shown, and the others have no texts.

    The text of past work is known only where it was learned for this run.
    """

    texts: tuple[str | None, str | None] = (None, None)
    stretches: tuple[tuple[Lines, Lines], ...] = ()  # that match as written, in the order of the first file
    alike: tuple[Lines, Lines] = ((), ())  # other lines, which match only in the `strict` form
    starter_lines: tuple[Lines, Lines] = ((), ())

    def masked(self, text: Mask, path: Mask, person: Mask) -> "CopyExhibit":
        """With both texts passed through their mask. It holds no path and no name."""
        first, second = (source and text(source) for source in self.texts)
        return replace(self, texts=(first, second))
