"""The habits that a case counts in the text as it was written."""

import pytest

from np_core.habits.counted_text import LONGEST_QUOTE, CountedText
from np_core.habits.written import TITLES, written_habits
from tests.by_eye import lines_showing
from tests.random_work import Writer
from tests.support import EXAMPLES


def counted(text):
    return {TITLES[key]: lines for key, lines in written_habits(text).items() if key in TITLES}


def test_every_title_is_counted_as_a_reader_would():
    texts = [path.read_text() for path in sorted(EXAMPLES.rglob("*.cpp"))]
    texts += [Writer(seed, slips=0.2).program()[0] for seed in range(20)]
    for text in texts:
        found = counted(text)
        for title in TITLES.values():
            assert set(found.get(title, ())) == lines_showing(title, text), title


@pytest.mark.parametrize(
    ("text", "title", "lines"),
    [
        ("if (a);\nif(b);\nif(c);\nif(d);\n", "A space between if, for or while and its (", [1]),
        ("void f(){\n}\nvoid g() {\n}", "An opening brace that ends a line of other code", [1, 3]),
        ("#ifdef DEBUG\ncout << 1;\n#endif\n#if 0\ncout << 2;\n#endif", "Use of cout", [2, 5]),
        ("#define SAY(x) cout << x\nSAY(1);", "Use of cout", [1]),
        ('// cout\nputs("cout");', "Use of cout", None),
        ("#include <bits/stdc++.h>", "++ or -- after what it changes", None),
        ("#if (A)\n#endif", "A space between if, for or while and its (", None),
        ('puts("\\\\n");', "\\n in a string or a character", None),
    ],
)
def test_what_is_written_counts_whether_or_not_it_is_compiled_or_prevails(text, title, lines):
    assert counted(text).get(title) == lines


@pytest.mark.parametrize("text", ["", "{", "else", "++", "=", ",", "#", "/*", "\t\x00\udce9 ("])
def test_any_text_can_be_counted(text):
    assert all(lines == [1] for lines in written_habits(text).values())


def test_only_a_line_that_reads_by_itself_is_quoted():
    text = CountedText(f"int {'a' * LONGEST_QUOTE};\n/* by\nsomeone */ int b;\nint c;")
    assert text.quote([1, 3]) is None
    assert text.quote([1, 3, 4]) == (4, "int c;")
