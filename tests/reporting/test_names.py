"""What is masked and what stays: in code, titles, messages and paths."""

import pytest

from np_core.habits.catalog import HABITS
from np_core.reporting.names import NameFinder, replaced
from np_core.reporting.neutral_paths import NeutralPaths
from np_core.system.text import decode, readable

UNCHANGED = [
    ("AC", "#define CLR(a,c) memset(a,c,sizeof a)\nint ac = f(A, C); // a C array"),
    ("Ada Chen", "CLR(a,c); // A C array in the kitchen"),
    ("Amin", "int a_min = aMin; // a min heap"),
    ("Anand", "// an and gate"),
    ("Li Wu", "int li = 0, wu = 1; f(li, wu); list<int> lines;"),
    ("Max Long", "long maxSum = max(INT_MAX, MAX_N); // the max of a long list"),
    ("Will Price", "double price; // this will return the price"),
    ("Max Case", 'printf("Case #%d", finalMax); puts("Max value"); puts("Max: ");'),
    ("Victor Allen", "bool victory; // a challenge has fallen"),
    ("Do Re", "do { remain--; } while (domain); // what do I do"),
    ("theodore", "// The sum"),
    ("student-07", "class Student { int student_count = 07; }; // Student records"),
    ("田中太郎", "// 配列の中を調べる"),
    ("Müller", "// caf\udce9, 20\udcb0"),
    ("you", "// thank you"),
    ("Ada Chen", 'Book(string author) : author(author) { printf("Author: %s", author); } // Name: readAll'),
]
MASKED = [
    ("Sean O'Brien", "#define OBRIEN_H // obrien hw3", "#define NAME_H // NAME hw3"),
    ("van der Berg, Pieter", "#define VANDERBERG_H", "#define NAME_H"),
    ("Pieter van der Berg", "#define VANDERBERG_H", "#define NAME_H"),
    ("Yuki Tanaka", '#include "tanakahw3.h"', '#include "NAME3.h"'),
    ("Yuki Tanaka", "#ifndef TANAKAHW3_H\n#define TANAKA_MAX 9", "#ifndef NAME3_H\n#define NAME_MAX 9"),
    ("Yuki Tanaka", "int tanakacounter, hw3tanaka, ytanaka;", "int NAME, hw3NAME, NAME;"),
    ("Yuki Tanaka", 'freopen("C:\\\\cs\\\\tanaka\\\\in.txt")', 'freopen("C:\\\\cs\\\\NAME\\\\in.txt")'),
    ("Bo Lee", 'int leehw, mylee; puts("\\nlee");', 'int NAME, NAME; puts("\\nNAME");'),
    ("tanakayuki", "#define TANAKA_H // tanakahw3.cpp", "#define NAME_H // NAME3.cpp"),
    ("liwu", "int li_wu; // Li Wu", "int NAME; // NAME"),
    ("Max Long", "#define LONG_HW3_H // Max, thanks to max", "#define NAME_HW3_H // NAME, thanks to NAME"),
    ("Sean Mcdonald", "// McDonald, MCDONALD", "// NAME, NAME"),
    ("Emre Y\u0131ld\u0131z", "int YILDIZ, yildiz; // Yýldýz", "int NAME, NAME; // NAME"),
    ("Ilkay Celik", "// İLKAY ÇELİK", "// p1"),
    ("Łukasz Đorđević", "// Lukasz; Djordjevic; DORDEVIC", "// NAME; NAME; NAME"),
    ("Jan Mueller", "// Müller", "// NAME"),
    ("Jan Müller", 'puts("M\\xfcller, M\\u00fcller"); // MÃ¼ller', 'puts("NAME, NAME"); // NAME'),
    ("M\\xfcller", "// Müller, MUELLER", "// NAME, NAME"),
    ("田中太郎", "// 田中さんの課題", "// NAMEさんの課題"),
    ("Ada Chen", "// AUTHOR: hiro n.\n/* Autor - Hiro */", "// AUTHOR: NAME\n/* Autor - NAME */"),
    ("Ada Chen", "/* AUTHOR:\n *   Hiro Nakamura\n */", "/* AUTHOR:\n *   NAME\n */"),
    (
        "Ada Chen",
        '#define AUTHOR "hiro"\nauto a = "Author: Hiro\\n";',
        '#define AUTHOR "NAME"\nauto a = "Author: NAME\\n";',
    ),
    ("Ada Chen", "   AUTHOR: hiro", "   AUTHOR: NAME"),
    ("Ada Chen", "// Name: Ken Nakamura\n#define NAKAMURA_H", "// Name: NAME\n#define NAME_H"),
]


def masked(name, text):
    return replaced(text, NameFinder({name: "p1"}).in_code(text))


@pytest.mark.parametrize(("name", "text"), UNCHANGED)
def test_what_only_looks_like_a_name_stays(name, text):
    assert masked(name, text) == text
    assert NameFinder({name: name}).others_in(text, "someone", with_traces=True) == []


@pytest.mark.parametrize(("name", "text", "expected"), MASKED)
def test_a_name_goes_however_it_is_written(name, text, expected):
    assert masked(name, text) == expected


@pytest.mark.parametrize(("name", "text", "_"), MASKED)
@pytest.mark.parametrize("is_anothers_file", [False, True])
def test_a_case_masks_what_pseudonyms_do(name, text, _, is_anothers_file):
    finder = NameFinder({name: name, "Quorv Zephlin": "Quorv Zephlin"})
    spans = [(start, end) for start, end, _ in finder.in_code(text)]
    assert finder.others_in(text, "Quorv Zephlin", is_anothers_file) == spans


def test_a_case_keeps_its_own_person():
    finder = NameFinder({name: name for name in ("Yuki Tanaka", "Yuki Sato")})
    text = "// Author: Yuki Tanaka, ID: 20261234\n#define TANAKA_H // created by the loop, says Yuki Sato"
    assert [text[start:end] for start, end in finder.others_in(text, "Yuki Tanaka", False)] == ["Yuki Sato"]


@pytest.mark.parametrize("shown", [str, readable])
@pytest.mark.parametrize(
    ("name", "written", "code_page"),
    [
        ("Jan Müller", "Müller", "cp1252"),
        ("Jan Muller", "MÜLLER", "cp1252"),
        ("Jan Mueller", "müllerhw", "cp1252"),
        ("Ana Núñez", "Núñez", "cp1252"),
        ("Emre Öztürk", "Öztürk", "cp1254"),
        ("Emre Y\u0131ld\u0131z", "Y\u0131ld\u0131z", "cp1254"),
        ("Emir Hadžić", "HADŽIĆ", "cp1250"),
        ("Jan Weiß", "Weiß", "cp850"),
    ],
)
def test_a_name_goes_in_a_file_that_is_not_utf8(name, written, code_page, shown):
    text = shown(decode(f"// ask {written} first".encode(code_page)))
    assert masked(name, text) == "// ask NAME first"


def test_no_habits_title_is_masked():
    for habit in HABITS.values():
        titles = [habit.title("x")] if isinstance(habit.titles, str) else habit.titles.values()
        for title in titles:
            finder = NameFinder({title: "p1"} | {word: "p2" for word in title.split() if "x" not in word})
            assert finder.in_title(title) == title


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("The name tanakaSum", "The name NAMESum"),
        ("Including <tanakahw3.h>", "Including <NAME3.h>"),
        ("A C array (tanaka, a, c and 2 more)", "A C array (NAME, a, c and 2 more)"),
        ("Constants as macros (LONGEST_RUN_TANA…)", "Constants as macros (LONGEST_RUN_NAME…)"),
    ],
)
def test_what_a_title_quotes_is_masked(title, expected):
    assert NameFinder({"Yuki Tanaka": "p1", "Ann More": "p2"}).in_title(title) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "it is not a C or C++ file or a zip",
        "Matched 12 students by the names of their folders.",
        "--max-mismatches has nothing to judge: no file has a claimed author.",
        "This model cannot tell a mismatch from chance, and reports none. A new linear model can.",
    ],
)
def test_our_own_words_stay_whatever_people_are_called(sentence):
    for word in sentence.replace("-", " ").split():
        if word.isalpha():
            for name in (word, f"Ada {word.title()}"):
                finder = NameFinder({name: "p1"})
                assert finder.in_sentence(sentence) == sentence
                assert finder.others_in_line(sentence, "p2") == []


@pytest.mark.parametrize("name", ["a", "model", "will", "Max", "Ada Chance"])
@pytest.mark.parametrize("sentence", ["Not on the roster: {}.", "its co-author {} has no earlier code"])
def test_a_name_in_a_message_goes_though_it_is_a_word_of_ours(name, sentence):
    assert NameFinder({name: "p1"}).in_sentence(sentence.format(name)) == sentence.format("p1")


def test_a_case_masks_a_classmate_in_its_own_path():
    path = "in/Ada Chen/tanakahw3.cpp"
    finder = NameFinder({name: name for name in ("Yuki Tanaka", "Ada Chen")})
    assert [path[start:end] for start, end in finder.others_in_line(path, "Ada Chen")] == ["tanakahw"]


def test_namesakes_are_told_apart_only_by_their_numbers():
    finder = NameFinder({"Ada Chen (ac417)": "p1", "Ada Chen (ac902)": "p2"})
    assert finder.in_path("Ada Chen (ac417)/chenada/ac902_hw.cpp") == "p1/NAME/p2_hw.cpp"
    assert finder.in_sentence("Not on the roster: Ada Chen (ac902).") == "Not on the roster: p2."


def test_an_alias_is_not_run_into_a_number():
    assert NameFinder({"Yuki Tanaka": "person-01"}).in_path("tanaka3.cpp") == "person-01_3.cpp"


def neutral_paths(owners, is_class=True, secret=b"secret"):
    aliases = {name: f"p{number}" for number, name in enumerate(dict.fromkeys(owners.values()), 1)}
    return NeutralPaths(NameFinder(aliases), aliases.values(), owners, owners if is_class else None, secret)


def test_a_class_keeps_only_the_file_names_that_say_nothing():
    people = ("Yuki Tanaka", "Jan Müller", "Ada Chen")
    owners = {f"in/{name}/dijkstra.cpp": name for name in people}
    owners |= {f"in/Yuki Tanaka/{name}": "Yuki Tanaka" for name in ("tanakahw3.cpp", "yt/tanny (1).h")}
    paths = neutral_paths(owners)
    assert [paths.of(path) for path in owners] == [
        *(f"in/p{number}/dijkstra.cpp" for number in (1, 2, 3)),
        "in/p1/p1_3.cpp",
        "in/p1/folder~1/file~1.h",
    ]
    sentence = "nothing could be read ({}: 'conio.h' file not found), as in {}."
    real = sentence.format("tanny (1).h", "Yuki Tanaka/yt/tanny (1).h")
    assert paths.in_sentence(real) == sentence.format("file~1.h", "p1/folder~1/file~1.h")


@pytest.mark.parametrize("is_class", [False, True])
def test_paths_that_differ_still_do(is_class):
    names = ("tanaka.cpp", "yuki.cpp", "TANAKA.cpp", "12345.cpp", "12346.cpp", "tanaka/a.cpp", "yuki/a.cpp")
    paths = neutral_paths(dict.fromkeys(names, "Yuki Tanaka"), is_class)
    assert len({paths.of(name) for name in names}) == len(names)


def test_the_numbers_of_files_do_not_follow_their_names():
    owners = {f"{letter}zz.cpp": letter * 5 for letter in "abcdefgh"}
    orders = {tuple(map(neutral_paths(owners, secret=secret).of, owners)) for secret in (b"1", b"2")}
    assert len(orders) == 2
