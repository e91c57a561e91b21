"""A view that fails costs a file only that view, and the output says so."""

import pytest
from pygls.workspace import PositionCodec

import np_core
from np_core.analysis import analyser, excerpts, own_code
from np_core.analysis.analyser import Source, Status, Wanted, analyse_parsed
from np_core.cpp.flags import Flags
from np_core.exposure.fixer import Fixer, Reach
from np_core.exposure.viewer import Viewer
from np_core.rewrite.forms import Form
from np_core.system.errors import Unanalysable
from np_lsp.buffer_state import Question, analyse_buffer
from np_lsp.buffers import Snapshot
from np_lsp.model_store import Learning
from np_lsp.setups import find_setup
from np_lsp.wording.explanation import explanation
from np_lsp.wording.lenses import lenses
from tests.repositories import write_files
from tests.support import EXAMPLES, cli, example, parsed, unwrapped

MARK = "fails_here"
FAILING = f"{example('textbook')}\nint {MARK};\n"
NORMAL_FORMS = (Form.STANDARD, Form.STRICT)
TOO_DEEP = "its code or macros nest too deeply"


def run_here(function, tasks, *_):
    for task in tasks:
        try:
            yield function(task)
        except Unanalysable as reason:
            yield reason


@pytest.fixture
def break_views(monkeypatch):
    """Makes forms fail for the files with the mark. Workers would not see that, so none is used."""
    tree_in = own_code.tree_in

    def plant(*broken, error=RecursionError):
        def failing(form, tree):
            if form in broken and tree.contains(MARK):
                raise error
            return tree_in(form, tree)

        monkeypatch.setattr(own_code, "tree_in", failing)
        monkeypatch.setattr(analyser, "run_isolated", run_here)

    return plant


def past_work(author, *names):
    return {f"{author}/{name}": (EXAMPLES / "corpus" / author / name).read_text() for name in names}


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (RecursionError(), TOO_DEEP),
        (KeyError("x"), "it met a bug in the analysis: KeyError('x')"),
        (Unanalysable("a rule does not settle"), "a rule does not settle"),
    ],
)
def test_the_other_views_are_as_they_would_be(break_views, error, cause):
    source = parsed(FAILING)
    wanted = Wanted(tuple(Form), findings=True, landmarks=True)
    whole = analyse_parsed(source, wanted)
    break_views(Form.STRICT, error=error)
    analysis = analyse_parsed(source, wanted)
    assert analysis.failed_views == {Form.STRICT: cause}
    assert list(analysis.features) == [Form.RAW, Form.STANDARD]
    assert all((found == whole.features[form]).all() for form, found in analysis.features.items())
    assert analysis.survey.sightings == whole.survey.sightings


def test_a_file_with_no_view_left_is_skipped(break_views):
    break_views(Form.STRICT)
    with pytest.raises(Unanalysable, match=TOO_DEEP):
        analyse_parsed(parsed(FAILING), Wanted((Form.STRICT,)))


def test_a_view_may_fail_while_it_is_cut_into_shares(monkeypatch):
    text = example("modern") + example("textbook").replace("main", "other") + "int start = other();\n"
    first_lines = example("modern").count("\n")
    writers = ("a",) * first_lines + ("b",) * (text.count("\n") - first_lines)
    monkeypatch.setattr(excerpts, "strict_tree", lambda *_, **__: 1 / 0)
    analysis = analyse_parsed(parsed(text), Wanted(tuple(Form)), writers)
    assert list(analysis.failed_views) == [Form.STRICT]
    assert [list(share.features) for share in analysis.shares.values()] == [[Form.RAW, Form.STANDARD]] * 2


@pytest.mark.parametrize("broken", [(Form.RAW,), (Form.STANDARD,), (Form.STRICT,), NORMAL_FORMS], ids=str)
def test_scan_judges_by_the_other_views(break_views, broken, model, model_file, tmp_path):
    write_files(tmp_path, {"textbook/a.cpp": FAILING})
    break_views(*broken)
    (file,) = np_core.scan(tmp_path / "textbook" / "a.cpp", model=model, functions=True).files
    assert file.status is Status.PARTIAL
    assert set(file.views) == set(Form) - set(broken)
    assert file.candidates[0].author == "textbook"
    page = tmp_path / "report.html"
    text = cli("scan", tmp_path, "--labels=folders", "--model", model_file, f"--also=html={page}").stdout
    for output in (unwrapped(text), page.read_text()):
        assert f"its {broken[0]} view is missing, since {TOO_DEEP}" in output


def test_a_file_without_a_view_is_not_attacked(break_views, model, tmp_path):
    write_files(tmp_path, {"a.cpp": FAILING})
    break_views(Form.STRICT)
    (file,) = np_core.robustness(tmp_path / "a.cpp", model=model, budget=1).files
    assert {outcome.reason for outcome in file.views.values()} == {"one of its views is missing"}


def test_a_file_without_a_view_is_not_fixed(break_views, model, tmp_path):
    write_files(tmp_path, {"a.cpp": FAILING})
    break_views(Form.STANDARD)
    fixer = Fixer(lambda function, task: function(task), model, Viewer(), Reach(hide=True))
    proposal = fixer.fix_file(Source(tmp_path / "a.cpp"), Flags())
    assert not proposal.changes_it
    assert "its standard view is missing" in proposal.result.reason


def test_training_keeps_the_file(break_views, tmp_path):
    files = past_work("modern", "brackets.cpp", "gcd_list.cpp") | past_work("textbook", "brackets.cpp")
    write_files(tmp_path, files | {"textbook/failing.cpp": FAILING})
    break_views(Form.STRICT)
    training = np_core.train(tmp_path)
    assert not training.left_out
    assert [file.reason for file in training.partial] == [f"its strict view is missing, since {TOO_DEEP}"]


def test_compare_weighs_the_views_that_both_sides_have(break_views, tmp_path):
    write_files(tmp_path, past_work("textbook", "brackets.cpp") | {"failing.cpp": FAILING})
    sound, failing = tmp_path / "textbook", tmp_path / "failing.cpp"
    break_views(Form.STRICT)
    as_questioned, as_known = np_core.compare(sound, failing), np_core.compare(failing, sound)
    assert list(as_questioned.views) == list(as_known.views) == [Form.RAW, Form.STANDARD]
    assert as_questioned.files[0].status is Status.PARTIAL
    assert "its strict view is missing" in as_known.warnings[0]


def test_normalize_gives_the_form_that_did_not_fail(break_views, tmp_path):
    write_files(tmp_path, {"a.cpp": FAILING})
    break_views(Form.STANDARD)
    (standard,), (strict,) = (np_core.normalize(tmp_path, form=form) for form in NORMAL_FORMS)
    assert (standard.status, standard.reason, standard.text) == (Status.SKIPPED, TOO_DEEP, None)
    assert strict.status is Status.OK
    assert "main" in strict.text


def test_the_server_shows_findings_and_blames_no_error(break_views, model, tmp_path):
    path = tmp_path / "a.cpp"
    snapshot = Snapshot(path.as_uri(), path, 1, FAILING, PositionCodec())
    question = Question(snapshot, find_setup(path, tmp_path, tmp_path, {}), model, Viewer())
    break_views(Form.STRICT)
    state = analyse_buffer(question, None, None, None, lambda function, task: function(task))
    assert state.marked
    assert lenses(state, Learning.IDLE)[-1].command.title == "A view is missing"
    page = explanation(state, Learning.IDLE, str)
    assert "its strict view is missing" in page
    assert "has errors" not in page
