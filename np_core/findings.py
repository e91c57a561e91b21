"""The surface habits of a file: the idioms in it that normalization erases."""

from dataclasses import dataclass

from np_core.cpp.tree import Node
from np_core.rewrite.idioms import RULES
from np_core.rewrite.program import Program
from np_core.rewrite.syntax import name_token
from np_core.text import position


@dataclass(frozen=True)
class Finding:
    rule: str
    message: str
    line: int
    column: int
    end_line: int
    end_column: int


def find_habits(text: str, tree: Node) -> tuple[Finding, ...]:
    """One finding for each habit, at the first place that shows it. Inside a macro, that is its use."""
    program = Program(tree)
    findings = []
    for rule in RULES:
        nodes = (site.node for site, outcome in rule.survey(program) if not isinstance(outcome, str))
        spans = [span for node in nodes if (span := (name_token(node) or node.tokens()[0]).span)]
        if spans:
            start, end = min(spans)
            message = f"{rule.habit} ({len(spans)} places)" if len(spans) > 1 else rule.habit
            findings.append(Finding(rule.id, message, *position(text, start), *position(text, end)))
    return tuple(sorted(findings, key=lambda finding: (finding.line, finding.column)))
