"""Files from several personal repositories of each of some programmers, without what names them.

A list has the columns `owner`, `repo`, `commit`, `language`, `licence` and `path`. The clones lie in
`OWNER/REPO`. Each file is read by itself, without its project's headers.
"""

import csv
import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from tempfile import gettempdir

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Kind
from np_core.system import git
from np_core.system.text import decode, encode

_NAMES_SOMEONE = r"copyright|\(c\)|©|author|created by|written by|\w@\w+\.\w|https?:|www\."


@dataclass(frozen=True)
class ProjectFile:
    owner: str
    project: str
    name: str  # within the project
    content: bytes

    @property
    def path(self) -> Path:
        """Gives a place where none of its headers lie."""
        return Path(gettempdir(), "personal-projects", self.owner, self.project, self.name)


def listed_files(listing: Path, clones: Path) -> list[ProjectFile]:
    with listing.open(newline="") as table:
        rows = list(csv.DictReader(table))
    files = []
    for row in rows:
        owner, project, name = row["owner"], row["repo"], row["path"]
        content = git.run(clones / owner / project, "show", f"{row['commit']}:{name}")
        text = anonymous(decode(content, "replace"), owner)
        files.append(ProjectFile(owner, project, name, encode(text)))
    return files


def anonymous(text: str, owner: str) -> str:
    """Removes the opening comments, those with a name, an address or a link, and the owner's handle."""
    tokens = lex(text)
    opening = {token.start for token in takewhile(lambda token: token.kind is Kind.COMMENT, tokens)}
    handle = rf"\b{re.escape(owner)}\b"
    telling = re.compile(f"{_NAMES_SOMEONE}|{handle}", re.IGNORECASE)
    for token in reversed(tokens):
        if token.kind is Kind.COMMENT and (token.start in opening or telling.search(token.text)):
            text = text[: token.start - len(token.gap)] + text[token.start + len(token.text) :]
    return re.sub(handle, "owner", text.lstrip(), flags=re.IGNORECASE)
