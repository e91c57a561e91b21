"""The parts of a page, and its two spellings: HTML for our extension, and Markdown for other editors."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from np_core.system.text import printable

_GO_TO = "command:np-lsp.goTo"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Hyperlink:
    label: str
    uri: str | None  # None if the line cannot be reached
    line: int
    code: str  # by which the line is found again after an edit


@dataclass(frozen=True)
class ListItem:
    """An item of a list, whose link comes before its text."""

    text: str
    link: Hyperlink | None = None


@dataclass(frozen=True)
class QuotedPair:
    """An item of a list that quotes a line, and below it a known line that is like it."""

    own: Hyperlink
    known: Hyperlink | None


Block = str | Heading | Sequence[ListItem | QuotedPair]  # a plain string is a paragraph


def as_markdown(blocks: Iterable[Block]) -> str:
    """Editors show this as source, and wrap it to the window."""
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"{'#' * block.level} {_unlinked(block.text)}")
        elif isinstance(block, str):
            parts.append(_unlinked(block))
        else:
            parts.append("\n".join(map(_markdown_entry, block)))
    return "\n\n".join(parts) + "\n"


def _markdown_entry(entry: ListItem | QuotedPair) -> str:
    if isinstance(entry, QuotedPair):
        known = f"\n  is like {_markdown_quote(entry.known)}" if entry.known else ""
        return f"- {_markdown_quote(entry.own)}{known}"
    link = f"{_markdown_link(entry.link)}: " if entry.link else ""
    return f"- {link}{_unlinked(entry.text)}"


def _markdown_link(link: Hyperlink) -> str:
    label = re.sub(r"[\[\]\\]", r"\\\g<0>", printable(link.label))
    return f"[{label}]({link.uri}#L{link.line})" if link.uri else label


def _markdown_quote(link: Hyperlink) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", link.code)), default=0))
    return f"{_markdown_link(link)}: {fence} {_unlinked(_without_tabs(link.code))} {fence}"


def _unlinked(text: str) -> str:
    return printable(text).replace("](", "] (")


def as_html(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"<h{block.level}>{_html(block.text)}</h{block.level}>")
        elif isinstance(block, str):
            parts.append(f"<p>{_html(block)}</p>")
        else:
            parts += ["<ul>", *map(_html_entry, block), "</ul>"]
    return "\n".join(parts) + "\n"


def _html_entry(entry: ListItem | QuotedPair) -> str:
    if isinstance(entry, QuotedPair):
        known = f"<br>is like {_html_quote(entry.known)}" if entry.known else ""
        return f"<li>{_html_quote(entry.own)}{known}</li>"
    link = f"{_html_link(entry.link)}: " if entry.link else ""
    return f"<li>{link}{_html(entry.text)}</li>"


def _html_link(link: Hyperlink) -> str:
    target = quote(json.dumps([link.uri, link.line, link.code]), safe="")
    return f'<a href="{_GO_TO}?{target}">{_html(link.label)}</a>' if link.uri else _html(link.label)


def _html_quote(link: Hyperlink) -> str:
    return f"{_html_link(link)}: <code>{_html(_without_tabs(link.code))}</code>"


def _html(text: str) -> str:
    return escape(printable(text))


def _without_tabs(code: str) -> str:
    """Other blanks stay, since they may be the very evidence."""
    return code.replace("\t", " ")
