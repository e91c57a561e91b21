"""A text that libclang has just read is not read again, unless the answer might differ."""

from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.cpp.recall import Recall

CODE = '#include "a.h"\n#if WIDE\nlong n = limit;\n#else\nint n = limit;\n#endif\n'


def read(text, folder, recall):
    return parse(text.encode(), folder / "a.cpp", Flags(), 0, recall)


def test_only_the_same_question_gets_the_same_answer(tmp_path):
    recall, path, flags = Recall(), tmp_path / "a.cpp", Flags(("-std=gnu++17",))
    first = recall("int n;", path, flags, True)
    assert recall("int n;", path, flags, True) is first
    assert recall("int n = m;", path, flags, True).errors
    assert not recall("int n = m;", path, flags + Flags((), ("-Dm=1",)), True).errors
    recall.forget()
    assert recall("int n;", path, flags, True) is not first


def test_tokens_keep_their_new_places_after_a_comment_is_typed(tmp_path):
    (tmp_path / "a.h").write_text("const int limit = 1;\n")
    recall, text = Recall(), "// why\n" + CODE
    read(CODE, tmp_path, recall)
    again, fresh = read(text, tmp_path, recall), read(text, tmp_path, Recall())
    assert [(it.text, it.span, it.type) for it in again.tree.tokens()] == [
        (it.text, it.span, it.type) for it in fresh.tree.tokens()
    ]
    assert again.problem is None and again.tree.tokens()[-2].symbol.name == "limit"


def test_a_header_is_seen_to_come_change_and_go(tmp_path):
    recall, header, inner = Recall(), tmp_path / "a.h", tmp_path / "inner.h"
    assert "'a.h' file not found" in read(CODE, tmp_path, recall).problem
    header.write_text('#include "inner.h"\n')
    inner.write_text("const int limit = 1;\n")
    assert read(CODE, tmp_path, recall).problem is None
    inner.write_text("#define WIDE 1\nconst int limit = 1;\n")
    assert "long n" in print_tree(read(CODE, tmp_path, recall).tree)
    inner.write_text("#define WIDE 1\n")
    assert "undeclared identifier 'limit'" in read(CODE, tmp_path, recall).problem
    inner.unlink()
    assert "'inner.h' file not found" in read(CODE, tmp_path, recall).problem
