"""Whether a questioned file is of a project of the known ones, so that a colleague may have written it."""

import pytest

from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.model.background.project_signs import ProjectSigns
from np_core.rewrite.forms import Form

KNOWN = """#include <vector>
#include "quillfeather/ledger.h"
namespace quillfeather {
int tallyQuillMarks(int featherSpan, int inkwellDepth) { return featherSpan * inkwellDepth; }
}
"""
OTHER = "int sum(int a, int b) { return a + b; }\n"


@pytest.mark.parametrize(
    ("questioned", "is_of_the_project"),
    [
        (f"namespace quillfeather {{\n{OTHER}}}\n", True),
        (f'#include "quillfeather/ledger.h"\n{OTHER}', True),
        ("int f(int featherSpan, int inkwellDepth) { return featherSpan - inkwellDepth; }\n", True),
        (f"namespace marrowbone {{\n{OTHER}}}\n", False),
        (f"#include <vector>\n{OTHER}", False),
    ],
    ids=["namespace", "header", "rare names", "another namespace", "standard header"],
)
def test_a_project_shows_in_its_namespaces_headers_and_rare_names(tmp_path, questioned, is_of_the_project):
    sources = [Source(tmp_path / "a.cpp", text.encode()) for text in (KNOWN, questioned)]
    known, asked = analyse(sources, Wanted(tuple(Form)), Settings())
    assert ProjectSigns.of([known]).are_in(asked) is is_of_the_project
