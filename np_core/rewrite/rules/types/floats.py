"""The rule `float-type`."""

from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.retyping import require_free_type
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Widens `float` to `double`, except where another file, a library function or an overload fixes the type.

Lossy: results are rounded differently.
"""


def _rewrite(site: Site, program: Program) -> Edit:
    require_free_type(site, program)
    return {site: [build.token("double")]}


RULE = Rule(
    id="float-type",
    habit="float rather than double",
    explanation=_EXPLANATION,
    triggers=("float",),
    rewrite=_rewrite,
    lossy=True,
    examples=(
        Example(
            "float half(float x) { return x / float(2); }", "double half(double x) { return x / double(2); }"
        ),
        Example('void f(char *s) { float x; sscanf(s, "%f", &x); }', refusal="shared-with-a-library"),
    ),
)
