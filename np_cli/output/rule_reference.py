"""The rules as Markdown, for `np-cli rules RULE` and docs/rules.md. Running this module prints that page."""

import inspect

from np_cli.output import terminal
from np_core.rewrite.canonical.catalog import PASSES
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import RULES
from np_core.rewrite.rules.rule import Description, Example, Rule

_INTRODUCTION = """# Rules

The rules of the `standard` form, in the order of their terms in the
[order function](normal-form.md#why-it-ends), then the passes that `strict` adds. The examples assume the
standard headers and `using namespace std;`. `make docs` writes this page from the rules' own files.
"""


def form_of(rule: Description) -> Form:
    return Form.STRICT if rule in PASSES else Form.STANDARD


def describe_rule(rule: Description) -> str:
    joiner = "is the same as" if rule in PASSES else "becomes"
    rewrites = "\n\n".join(
        f"{_one_line(item.before)}\n// {joiner}\n{_one_line(item.after)}"
        for item in rule.examples
        if item.after
    )
    refusals = "\n".join(_left_alone(item) for item in rule.examples if not item.after)
    marks = f"{rule.safety}, strict only" if rule in PASSES else rule.safety
    marks += (
        f", {rule.languages[0].label} only" if isinstance(rule, Rule) and len(rule.languages) == 1 else ""
    )
    page = f"## {rule.id} ({marks})\n\n{inspect.cleandoc(rule.explanation)}\n\n```cpp\n{rewrites}\n```\n"
    if refusals:
        page += f"\nLeft alone:\n\n```cpp\n{refusals}\n```\n"
    return page


def _one_line(code: str) -> str:
    return code if "#" in code else " ".join(code.split())


def _left_alone(example: Example) -> str:
    return _one_line(example.before) + (f"  // {example.refusal}" if example.refusal else "")


def reference_page() -> str:
    return "\n".join([_INTRODUCTION, *map(describe_rule, (*RULES, *PASSES))])


if __name__ == "__main__":
    terminal.write(reference_page())
