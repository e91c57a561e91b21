"""A case in the HTML report, as a teacher takes it to a hearing: in Chromium, and in Firefox."""

import re

import pytest

from tests.browsers import CUT_OFF, Chromium, Firefox
from tests.classes import STYLES, TASKS, past_work, troubled_class, with_pasted, work
from tests.random_work import Writer
from tests.repositories import write_files
from tests.support import ROOT, cli

ACCUSED = "Blathix Omn"
OTHERS = re.compile("quorv|z.phlin|wumbric|oxlet|jorvexa|tull", re.IGNORECASE)
GROUP = ("Avrel Stonk", "Bexxa Mirth", "Corvin Plaz")
HONEST = ("Dulmer Quist", "Evrin Tosk", "Fenwa Yarrow", f"Gorm {'Ulvaeusson' * 6}")
STARTER = Writer("teacher").function("given")
LUMINANCE = """(selector, property) => {
  const [r, g, b] = getComputedStyle(document.querySelector(selector))[property].match(/[\\d.]+/g);
  return (0.21 * r + 0.72 * g + 0.07 * b) / 255;
}"""


@pytest.fixture(scope="module")
def hearing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hearing")
    write_files(folder / "past", past_work()), write_files(folder / "in", troubled_class())
    cli("scan", "in", "--train-on", "past", "--format=html", "-o", "report.html", cwd=folder)
    return folder / "report.html"


@pytest.fixture(scope="module")
def with_copies(tmp_path_factory):
    """Of a class with a group of three, a copy of a known solution, starter code and a long name."""
    folder = tmp_path_factory.mktemp("copies")
    texts = {name: Writer(name).program(inserted=STARTER)[0] for name in (*GROUP, *HONEST, "Kelvo Dran")}
    first, second, third = GROUP
    texts[second] = texts[first]
    texts[third] = texts[first].replace("int main", "int added(int k) { return k - 7; }\nint main")
    files = {f"{name}/{name.split()[1].lower()}_hw3.cpp": text for name, text in texts.items()}
    files[f"{third}/from {first}.cpp"] = files.pop(f"{third}/{third.split()[1].lower()}_hw3.cpp")
    write_files(folder / "in", files)
    write_files(folder / "known", {"Olde Pupyl.cpp": texts["Kelvo Dran"]})
    options = ("--known", "known", "--min-share", "0", "--format=html", "-o", "report.html")
    cli("scan", "in", *options, cwd=folder)
    return folder / "report.html"


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def engine(request, tmp_path_factory):
    started = request.param(tmp_path_factory.mktemp("downloads"))
    yield started
    started.close()


@pytest.fixture
def page(engine, hearing):
    engine.open(hearing)
    return engine


def case(person):
    return f".case[data-person='{person}']"


def texts(page, selector):
    return page.run(f'Array.from(document.querySelectorAll("{selector}"), it => it.textContent)')


def shown_people(page):
    return page.run('Array.from(document.querySelectorAll(".case:not([hidden])"), one => one.dataset.person)')


def is_in_view(selector):
    """Whether a line is within the part of its listing that shows."""
    return f"""(() => {{
      const line = document.querySelector("{selector}");
      const top = line.getBoundingClientRect().top - line.parentElement.getBoundingClientRect().top;
      return top >= 0 && top < line.parentElement.clientHeight;
    }})()"""


def test_each_habit_has_a_line_of_past_work_beside_it(page):
    headings = texts(page, f"{case(ACCUSED)} h4")
    assert headings[0] == f"Unusual for {ACCUSED}" and "Their habits that are missing" in headings
    unusual, missing = (
        texts(page, f"{case(ACCUSED)} [data-kind={kind}] td:last-child > .count:first-child")
        for kind in ("unusual", "missing")
    )
    assert set(unusual) == {"in 0 of 5 past files"}
    assert missing and all(re.search("in [45] of 5", cell) for cell in missing)
    places, quotes = (
        texts(page, f"{case(ACCUSED)} .exhibit > .habits td:last-child {part}")
        for part in (".path", ".quote")
    )
    assert len(places) >= 6
    for place, quote in zip(places, quotes, strict=True):
        task, line = re.fullmatch(rf"{ACCUSED}/(\w+)\.cpp:(\d+)", place).groups()
        assert task in TASKS and work(ACCUSED, task).split("\n")[int(line) - 1] == quote


def test_another_person_is_named_only_by_the_verdict(page):
    assert "It resembles Quorv Zéphlin's past work" in " ".join(texts(page, case(ACCUSED))[0].split())
    stranger = texts(page, case("Wumbric Oxlet"))[0]
    assert "Mismatch." in stranger and [name for name in STYLES if name in stranger] == ["Wumbric Oxlet"]


def test_a_copy_stands_beside_its_original_and_a_passage_is_marked(page):
    lefts = page.run(
        f'Array.from(document.querySelectorAll("{case(ACCUSED)} .copy ol"), it => it.offsetLeft)'
    )
    assert len(lefts) == 2 and lefts[1] > lefts[0] + 300
    own, other = (texts(page, f"{case(ACCUSED)} .copy .columns > :nth-child({n}) .marked") for n in (1, 2))
    assert own == other and len(own) > 10
    text, (first, last) = with_pasted(work("classic-c"))
    assert texts(page, f"{case('Jorvexa Tull')} .marked") == text.split("\n")[first - 1 : last]


def test_terms_are_explained_and_bytes_are_marked(page):
    shown = page.run("document.body.innerText")
    assert "4 analysed in full" in shown
    assert not re.search(r"\d ok\b", shown) and "does not show that the work is honest" in shown
    assert "caf\ufffd" in shown and "udce9" not in shown


def test_a_teacher_gets_no_matrix_and_no_attack_unless_asked(page, hearing, monkeypatch):
    assert texts(page, "#model, #attack") == []
    scan = ("scan", "in", "--train-on", "past", "--format=html", "-o", "asked.html")
    cli(*scan, "--sample=1", "--budget=2", cwd=hearing.parent)
    page.open(hearing.with_name("asked.html"))
    assert texts(page, ".matrix .axis") == ["Best candidate", "Written by"]
    assert texts(page, ".plot .curve")
    monkeypatch.delattr("np_core.scanning.robustness.with_attacks")
    cli(*scan, cwd=hearing.parent)


def test_a_passage_stands_beside_past_work_and_is_not_quoted_as_their_own(page):
    pasted = case("Jorvexa Tull")
    first, last = with_pasted(work("classic-c"))[1]
    for kind, is_inside in (("[data-kind=passage]", True), (":not([data-kind=passage])", False)):
        places = texts(page, f"{pasted} .habits{kind} td:nth-child(2) .path")
        assert {first <= int(place.rpartition(":")[2]) <= last for place in places} == {is_inside}
    past = texts(page, f"{pasted} .beside > :last-child li")
    assert past in [work("Jorvexa Tull", task).splitlines() for task in TASKS]


def test_a_classmate_who_is_named_has_their_code_shown(page):
    past = [work("Quorv Zéphlin", task).splitlines() for task in TASKS]
    quotes = texts(page, f"{case(ACCUSED)} .resemblance td:last-child .quote")
    assert quotes and all(any(quote in lines for lines in past) for quote in quotes)
    assert texts(page, f"{case(ACCUSED)} .resemblance .beside > :last-child li") in past


def test_a_model_without_counts_states_none(engine, tmp_path):
    write_files(tmp_path / "in", {f"{style}/main.cpp": work(style) for style in ("contest", "textbook")})
    for model, has_counts in (("format-3-past-work.npz", False), ("format-4-tallies.npz", True)):
        options = ("-m", ROOT / "tests" / "released" / model, "--format=html", "-o", "report.html")
        cli("scan", "in", *options, cwd=tmp_path)
        engine.open(tmp_path / "report.html")
        assert bool(texts(engine, ".habits")) == has_counts
        assert ("holds no counts of their past habits" in texts(engine, "#files")[0]) != has_counts


def test_cases_are_filtered_by_result_and_an_empty_filter_says_so(page):
    page.choose("#result", "unlike passage")
    assert shown_people(page) == ["Jorvexa Tull"]
    assert texts(page, "#people tbody tr:not([hidden]) a") == ["Jorvexa Tull"]
    assert texts(page, "#matches") == ["Showing 1 of 4."]
    page.type("#filter", "blathix")
    assert shown_people(page) == [] and "Nothing matches this filter." in page.run("document.body.innerText")


def test_back_after_printing_shows_everyone_again(page):
    page.run("void (window.print = () => { window.printed = document.querySelector('main').innerText; })")
    page.enter("#people tbody tr:first-child a")
    page.wait_for("document.activeElement.matches('.person')")
    page.enter(f"{case(ACCUSED)} [data-action=print]")
    assert ACCUSED in page.run("printed") and not OTHERS.search(page.run("printed"))
    page.back()
    page.wait_for("!document.querySelector('.case[hidden]')")
    page.back()
    page.wait_for("document.activeElement.matches('#people tbody tr:first-child a')")


def test_a_copy_opens_on_its_first_stretch_and_each_leads_to_its_match(engine, tmp_path):
    first, second = (Writer(name).function(name, statements=9) for name in ("one", "two"))
    notes = "// a note\n" * 90
    remarks = "// a remark\n" * 90
    files = {
        "Ada/main.cpp": notes + first + Writer(1).function("own") + notes + second,
        "Bob/main.cpp": remarks + second + Writer(2).function("mine") + remarks + first,
    }
    cli("scan", write_files(tmp_path / "in", files).name, "--format=html", "-o", "report.html", cwd=tmp_path)
    engine.open(tmp_path / "report.html")
    engine.choose("#person", "Ada")
    own, other = (f"{case('Ada')} .copy .columns > :nth-child({side})" for side in (1, 2))
    engine.wait_for(f"{is_in_view(f'{own} [id$=own-1]')} && {is_in_view(f'{other} [id$=other-1]')}")
    assert texts(engine, f"{own} .marked") == (first + second).splitlines()
    assert texts(engine, f"{other} [id$=other-2]") == second.splitlines()[:1]
    assert not engine.run(is_in_view(f"{other} [id$=other-2]"))
    engine.enter(f"{own} [id$=own-2] a")
    assert engine.run(is_in_view(f"{own} [id$=own-2]")) and engine.run(is_in_view(f"{other} [id$=other-2]"))


def test_only_a_disguised_copy_is_marked_by_its_structure(page, tmp_path):
    assert texts(page, ".alike") == []
    write_files(tmp_path / "in", {"Ada/main.cpp": work("textbook", "grid_paths")})
    disguised = cli("normalize", "--form", "strict", "in/Ada/main.cpp", cwd=tmp_path).stdout
    write_files(tmp_path / "in", {"Bob/main.cpp": disguised})
    cli("scan", "in", "--format=html", "-o", "report.html", cwd=tmp_path)
    page.open(tmp_path / "report.html")
    assert "blue mark" in texts(page, f"{case('Bob')} details.copy")[0]
    marked = texts(page, f"{case('Bob')} .copy .columns > :first-child :is(.alike, .marked)")
    assert len(marked) > disguised.count("\n") / 2


def test_a_group_is_one_item_with_a_picture(engine, with_copies):
    engine.open(with_copies)
    assert [item.split(" in/")[0] for item in texts(engine, ".group ol li")] == list(GROUP)
    assert texts(engine, ".group svg text") == ["1", "2", "3"] and len(texts(engine, ".group svg line")) == 3
    (pair,) = texts(engine, "#copies > .scrolls tbody tr")
    assert "Kelvo Dran" in pair and "the known solution known/Olde Pupyl.cpp" in pair


def test_a_pair_that_chance_could_give_flags_no_one(engine, with_copies):
    engine.open(with_copies)
    listed = texts(engine, "#unflagged")[0]
    assert "Chance could" in listed and any(name in listed for name in HONEST)
    assert texts(engine, "#unflagged .badge") == []
    engine.choose("#result", "copy")
    assert sorted(shown_people(engine)) == [*GROUP, "Kelvo Dran"]
    assert not any(texts(engine, f"{case(name)} .copy") for name in HONEST)


def test_starter_code_is_never_marked(engine, with_copies):
    engine.open(with_copies)
    engine.choose("#person", GROUP[0])
    side = f"{case(GROUP[0])} .copy:nth-of-type(2) .columns > :first-child"
    starter = "\n".join(texts(engine, f"{side} .starter"))
    assert STARTER.split("\n")[0] in starter and texts(engine, f"{side} .marked")
    assert STARTER.split("\n")[0] not in texts(engine, ".marked")


@pytest.mark.parametrize(
    ("person", "others", "names"),
    [
        (GROUP[2], "avrel|stonk|bexxa|mirth", ["another student (A)", "another student (B)"]),
        ("Kelvo Dran", "olde|pupyl|avrel|stonk", ["known solution 1"]),
    ],
)
def test_the_files_of_others_get_neutral_names_that_differ(engine, with_copies, person, others, names):
    engine.open(with_copies)
    engine.choose("#person", person)
    for text in (engine.printed(), engine.download(f"{case(person)} [data-action=save]").read_text()):
        assert re.findall(others, text, re.IGNORECASE) == []
        assert all(name in text for name in names)


def test_nothing_is_cut_off_at_390_pixels(engine, hearing, with_copies):
    for report in (hearing, with_copies):
        engine.open(report, width=390)
        engine.run("document.querySelectorAll('details').forEach((part) => { part.open = true; })")
        engine.wait_for("!document.querySelector('noscript')")
        assert engine.run(CUT_OFF) == []


@pytest.mark.parametrize("how", ["choose", "type"])
def test_a_printed_case_has_no_one_else_in_it(page, how):
    assert OTHERS.search(page.printed())
    page.choose("#person", ACCUSED) if how == "choose" else page.type("#filter", "blathix")
    printed = page.printed()
    assert OTHERS.findall(printed) == []
    assert all(words in printed for words in (ACCUSED, "another student", "Unusual for", "It does not show"))


def test_a_filter_goes_by_a_persons_own_name_and_not_by_a_mention(page):
    page.type("#filter", "quorv")
    assert texts(page, "#overview tbody tr:not([hidden]) .path") == ["in/Quorv Zéphlin/main.cpp"]
    assert page.run("document.querySelectorAll('.case:not([hidden])').length") == 1


def test_a_saved_case_has_no_one_else_in_it(page):
    saved = page.download(f"{case(ACCUSED)} [data-action=save]")
    assert OTHERS.findall(re.sub("</?i[^>]*>", "", saved.read_text())) == []
    page.open(saved)
    assert "Unusual for" in page.run("document.body.innerText")
    assert page.run("getComputedStyle(document.querySelector('.quote')).display") == "block"


def test_back_returns_the_focus_to_the_link(page):
    page.enter("#people tbody tr:nth-child(2) a")
    page.wait_for("document.activeElement.matches('.person')")
    page.back()
    page.wait_for("document.activeElement.matches('#people tbody tr:nth-child(2) a')")


def test_it_reads_on_a_phone_in_the_dark(engine, hearing):
    engine.open(hearing, width=390, is_dark=True)
    assert engine.run("innerWidth") == 390 and engine.run("document.documentElement.scrollWidth") <= 390
    boxes = "Array.from(document.querySelectorAll('.scrolls, .exhibit'))"
    assert not engine.run(f"{boxes}.some(it => it.scrollWidth > it.clientWidth)")
    assert engine.run(f"({LUMINANCE})('body', 'backgroundColor')") < 0.15
    assert engine.run(f"({LUMINANCE})('.marked', 'backgroundColor')") < 0.25
    for selector in ("body", ".quiet", ".k", ".c", ".badge.mismatch", "a"):
        assert engine.run(f"({LUMINANCE})('{selector}', 'color')") > 0.6
