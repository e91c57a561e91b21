"""What a project gives away. The fields of `Identity`, `SharedCode` and `ProjectStyle` are the JSON."""

from dataclasses import dataclass
from enum import StrEnum

GIT_DATA = ".git"  # the path of what is in no file


class IdentityKind(StrEnum):
    NAME = "name"
    ADDRESS = "address"
    HANDLE = "handle"
    LINK = "link"
    HOME = "home"
    FILE_NAME = "file-name"
    GIT_AUTHOR = "git-author"
    GIT_REMOTE = "git-remote"


@dataclass(frozen=True)
class Identity:
    """One place where anyone can read of a person."""

    path: str
    line: int | None  # None for a file's name and for git's data
    kind: IdentityKind
    text: str
    is_owner: bool  # or else nothing ties it to the project's owner


class Sharing(StrEnum):
    IDENTICAL = "identical"
    COPY = "copy"  # most of one file is in the other, though it may be edited or reformatted
    PASSAGE = "passage"


@dataclass(frozen=True)
class SharedCode:
    """A file, or its longest passage, that one of the user's other projects has too."""

    path: str
    line: int
    end_line: int
    other_path: str
    other_line: int
    kind: Sharing
    share: float  # of the scanned file, that is there word for word
    is_third_party: bool = False  # it seems to be someone else's work, which many projects may carry


@dataclass(frozen=True)
class ProjectStyle:
    """The verdict of `compare` on all the scanned files together."""

    conclusion: str
    log10_ratio: float
    files: int  # that could be weighed
    known_files: int
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Disclosure:
    identities: tuple[Identity, ...] = ()  # the owner's first
    shared_code: tuple[SharedCode, ...] = ()  # whole files first, and other people's last
    style: ProjectStyle | None = None
    leads: bool = False  # whether this is what the user asked about
    owner: str | None = None
    owner_spellings: tuple[str, ...] = ()
    is_user: bool = False  # whether the owner is known to be the user
    files_read: int = 0  # for names
    files_unread: int = 0
    other_files: int = 0  # that it was compared with
