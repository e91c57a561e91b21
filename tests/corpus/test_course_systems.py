"""Each course system's export: two students never become one, and one student never becomes two."""

import pytest

from np_core import NpError, Settings
from np_core.corpus.class_list import ClassList
from np_core.corpus.course_systems import is_exported
from np_core.corpus.exports import read_export
from np_core.corpus.loading import load_corpus
from np_core.corpus.roster import Student, load_roster
from tests.classes import zipped
from tests.repositories import write_files

ADA, BO, CY = "Ada Quill", "Bo Fenwick", "Cy Marlow"
ROSTER = [Student(ADA, ("ada_k",)), Student(BO, ("bo_k",)), Student(CY, ("cmarlow",))]
WHEN = "attempt_2026-01-05-10-00-00"
REPLACED = "a later attempt replaces it"


@pytest.fixture(params=["folder", "zip"])
def export(request, tmp_path):
    def read(files, roster=(), authors=()):
        files = files if isinstance(files, dict) else {name: name for name in files}
        if request.param == "zip":
            source = write_files(tmp_path, {"in.zip": zipped(files)}) / "in.zip"
        else:
            source = write_files(tmp_path / "in", files)
        return read_export([source], ClassList(authors, roster), None)

    return read


def students(export, names):
    by_name = {file.name: file.student for file in export.files}
    return [by_name[name] for name in names]


def moodle(name, number, folder=""):
    return f"{folder}{name}_{number}_assignsubmission_file/main.cpp"


@pytest.mark.parametrize(
    "expected",
    [
        {f"Lab 2_ada_k_{WHEN}_a.cpp": "ada_k", f"Lab 2_bo_k_{WHEN}_a.cpp": "bo_k"},
        {f"my_first_lab_ada_k_{WHEN}_a.cpp": "ada_k", f"my_first_lab_cy_{WHEN}_my_a.cpp": "cy"},
        {f"Lab_{lab}_{login}_{WHEN}_a.cpp": login for lab in (1, 2) for login in ("ada_k", "bo_k")},
        {f"hw_{topic}_{login}_{WHEN}_a.c": login for topic in ("sort", "tree") for login in ("a", "b", "c")},
        {f"Lab 2_ada_k_{WHEN}_a.cpp": "ada_k"},
        {f"Lab 2_Sorting_{login}_{WHEN}_a.cpp": login for login in ("ada_k", "ada_j")},
        {f"Lab 2_{login}_{WHEN}_a.cpp": login for login in ("a_1_x", "a_2_x")},
        {f"Lab 2_Team {n}_{WHEN}_a.cpp": f"Team {n}" for n in (1, 2)},
        {f"Lab 2_{login}_poging_2026-01-05-10-00-00_a.cpp": login for login in ("ada_k", "bo_k")},
        {"anon_aB3xQ_1_a.cpp": "anon (aB3xQ)", "LATE_anon_ab3xq_2_a.cpp": "anon (ab3xq)"},
        {"anon_12345_1_a.cpp": "anon (12345)", "anon_54321_2_a.cpp": "anon (54321)"},
        {"ada_k_11_1_a.cpp": "ada_k", "bo_k_LATE_12_2_a_3_4_b.cpp": "bo_k", "1team_13_3_a.cpp": "1team"},
        {"quill--ada-late_11_1_a.cpp": "quill--ada", "山田太郎_12_2_a.cpp": "山田太郎"},
        {moodle("Team Red", 71): "Team Red", "Standardgruppe_assignsubmission_file/a.c": "Standardgruppe"},
        {
            "Team_7_assignsubmission_file_a.c": "Team",
            "Default group_assignsubmission_file_a.c": "Default group",
        },
        {moodle("Teilnehmerin", number): f"Teilnehmerin ({number})" for number in (1, 2, 3)},
        {f"41-7 - {ADA} - Jan 5, 2026 1015 PM - a - b.cpp": ADA, f"42-7 - {BO}- 5 mei 2026 915 - a.cpp": BO},
        {f"4{n}-7 - {ADA} - Jan 5, 2026 1015 PM/a.cpp": f"{ADA} (4{n})" for n in (1, 2)},
        {f"9-7 - Team 1 - {name} - Jan 5, 2026 1015 PM/a.cpp": "Team 1" for name in (ADA, BO)},
        {f"word-count-submissions/word-count-{login}/a.cpp": login for login in ("bo-fen", "bo-fen-1", "bo")},
        {"w1/quillada_11_1_a.cpp": "quillada", moodle(BO, 2, "w2/"): BO},
        {moodle(ADA, 1).replace("main.cpp", f"41-7 - {BO} - Jan 5, 2026 1015 PM/a.cpp"): ADA},
    ],
)
def test_each_file_goes_to_its_submitter(export, expected):
    found = export(list(expected))
    assert students(found, expected) == list(expected.values())
    assert found.matching.is_by_system


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_2_ada.cpp", "hw_1_2_bo.cpp"],
        ["cs_101_12345_main.cpp", "cs_101_12346_main.cpp"],
        ["2026_01_05_ada.cpp", "2026_01_06_bo.cpp"],
        ["hw_ada_quill_2026-01-05-10-00-00_a.cpp", "hw_ada_kerr_2026-01-05-10-00-00_a.cpp"],
        ["submission_1/a.cpp", "submission_2/a.cpp"],
        ["author-a/a.cpp", "author-b/a.cpp"],
    ],
)
def test_names_that_only_resemble_a_systems_stay_apart(export, names):
    found = export(names)
    assert len(set(students(found, names))) == 2
    assert not found.matching.is_by_system


@pytest.mark.parametrize("inside", ["Bo_1_assignsubmission_file", "x-submissions/x-bo", "part-2"])
def test_a_student_cannot_name_the_class_from_within_their_folder(export, inside):
    names = [f"ada/{inside}/a.cpp", "ada/part-1/a.cpp", "bo/a.cpp", "cy/a.cpp"]
    roster = [Student("ada", ("1",)), Student("bo", ("2",))]
    assert students(export(names, roster), names) == ["ada", "ada", "bo", "cy"]


def test_a_roster_names_the_members_of_a_teams_folder(export):
    roster = [Student(ADA, teams=("Red",)), Student(BO, teams=("Red",))]
    assert export(["red/a.cpp", "blue/a.cpp"], roster).matching.teams == {"red": (ADA, BO)}


def test_brightspace_may_put_a_login_before_the_name(export):
    (file,) = export([f"41-7 - aq12 {ADA} - Jan 5, 2026 1015 PM/a.cpp"], ROSTER).files
    assert file.student == ADA


def test_exported_names_are_known_by_themselves():
    names = ["LATE_anon_k4PpW_9_a.cpp", "submission_31", f"41-7 - {ADA} - Jan 5, 2026 1015 PM"]
    assert all(map(is_exported, [*names, "Default group_assignsubmission_file", f"L_a_{WHEN}.txt"]))
    assert not any(map(is_exported, ["main.cpp", "2026_01_05_a.cpp", "run_a_log_2026-01-05-10-00-00.txt"]))


def test_a_roster_shows_where_a_blackboard_title_ends(export):
    names = [f"Lab_ada_k_{WHEN}_a.cpp", f"Lab_ada_j_{WHEN}_a.cpp"]
    assert students(export(names, ROSTER), names) == [ADA, "ada_j"]


def test_a_blackboard_receipt_gives_the_login_and_the_name(export):
    files = {
        f"Lab_ada_k_{WHEN}_a.cpp": "",
        f"Lab_ada_k_{WHEN}.txt": f"Name: {ADA} (ada_k)\r\nAssignment: Lab\r\n",
    }
    assert export(files).matching.spellings == {"ada_k": (ADA,)}
    assert [file.student for file in export(files, authors=[ADA]).files] == [ADA]


def test_logins_that_differ_only_in_a_joint_are_two_students(export):
    names = [f"Lab 2_{login}_{WHEN}_a.cpp" for login in ("ada_k", "ada.k", "adak")]
    assert students(export(names, ROSTER), names) == [ADA, "ada.k", "adak"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Jan 5, 2026 1015 PM", "Jan 5, 2026 1140 PM"),
        ("Jan 5, 2026 1205 AM", "Jan 5, 2026 915 AM"),
        ("Jan 5, 2026 915 AM", "Jan 5, 2026 1205 PM"),
        ("Jan 31, 2026 11_15 PM", "Feb 1, 2026 1_15 AM"),
        ("Dec 31, 2025 1015 PM", "Apr 1, 2026 915 AM"),
        ("9 maart 2026 2026", "10 maart 2026 0915"),
        ("30 juin 2026 22 h 15", "1 juillet 2026 9 h 15"),
        ("2026-01-09 915", "2026-01-09 1015"),
    ],
)
def test_brightspace_keeps_the_last_attempt_at_each_file(export, earlier, later):
    first, second = (f"41-7 - {ADA} - {date}" for date in (earlier, later))
    found = export([f"{first}/main.cpp", f"{first}/util.h", f"{second}/main.cpp"])
    assert {file.name: (file.student, file.problem) for file in found.files} == {
        f"{first}/main.cpp": (ADA, REPLACED),
        f"{first}/util.h": (ADA, None),
        f"{second}/main.cpp": (ADA, None),
    }


def test_attempts_whose_order_is_unknown_are_all_the_students(export):
    found = export([f"41-7 - {ADA} - {date} 2026 1015/a.cpp" for date in ("05.01.", "01.05.")])
    assert [(file.student, file.problem) for file in found.files] == [(ADA, None)] * 2


def test_blackboard_keeps_the_last_attempt_of_each_assignment(export):
    later = WHEN.replace("10-00-00", "11-00-00")
    files = {f"Lab 1_ada_{WHEN}_main.cpp": "lab 1", f"Lab 2_ada_{WHEN}_main.cpp": "old"}
    files |= {f"Lab 2_ada_{WHEN}_lab-2.h": "header", f"Lab 2_ada_{later}_main.cpp": '#include "lab-2.h"'}
    files |= {
        f"Lab 3_ada_{WHEN}_a.zip": zipped({"a.c": "old"}),
        f"Lab 3_ada_{later}_b.zip": zipped({"a.c": "new"}),
    }
    found = export(files).files
    assert [file.problem or (file.path.name, file.path.read_text()) for file in found] == [
        ("main.cpp", "lab 1"),
        ("lab-2.h", "header"),
        REPLACED,
        ("main.cpp", '#include "lab-2.h"'),
        REPLACED,
        ("a.c", "new"),
    ]


GRADESCOPE = """---
submission_1:
  :submitters:
  - :name: Ada Quill
    :sid:
    :email: ada_k@example.org
  - :name: !binary |-
      Qm8gRmVud2ljaw==
    :sid: 0012
    :email: bo@example.org
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-01-05 10:00:00.000000000 Z
    time: *1
  :history:
  - :submitters:
    - :name: Someone Earlier
submission_2:
  :submitters:
  - {":name": Cy Marlow, ":sid": '13', ":email": cy@example.org}
submission_3:
  :submitters:
  - :name: Cy Marlow
    :email: other@example.org
submission_4:
  :submitters: []
"""


def test_gradescope_has_teams_namesakes_and_submissions_of_no_one(export):
    names = [f"assignment_8_export/submission_{number}/main.cpp" for number in (1, 2, 3, 4)]
    files = dict.fromkeys(names, "") | {"assignment_8_export/submission_metadata.yml": GRADESCOPE}
    team = f"{ADA} & {BO}"
    found = export(files)
    namesakes = [f"{CY} (cy@example.org)", f"{CY} (other@example.org)"]
    assert students(found, names) == [team, *namesakes, "submission_4"]
    assert found.matching.teams == {team: (ADA, BO)}
    assert found.matching.spellings[BO] == ("0012", "bo@example.org")
    assert students(export(files, [Student("Marlow, C.", ("13",))]), names)[1:3] == [
        "Marlow, C.",
        namesakes[1],
    ]


def test_a_students_own_metadata_names_no_one(export):
    own = {"a/submission_1/a.cpp": "", "a/submission_metadata.yml": "[", "b/a.cpp": "", "c/a.cpp": ""}
    assert [file.student for file in export(own).files] == ["a", "b", "c"]


def test_damaged_metadata_is_named(export):
    whole = {f"submission_{number}/a.cpp": "" for number in range(5)} | {"submission_metadata.yml": "[" * 300}
    with pytest.raises(NpError, match=r"Cannot read submission_metadata\.yml"):
        export(whole)


def test_known_logins_show_classrooms_slug_in_any_folder(export):
    roster = [Student(ADA, ("bo-a",)), Student(BO, ("bo-b",)), Student(CY, ("bo-c",), ("Team Red",))]
    names = [f"repos/hw-1-{login}/a.cpp" for login in ("bo-a", "Bo-B", "bo-a-1", "bo-new", "team-red")]
    found = export(names, roster)
    assert students(found, names) == [ADA, BO, ADA, "bo-new", "team-red"]
    assert found.matching.teams == {"team-red": (CY,)}


def test_files_that_a_system_repeats_for_each_teammate_count_once(export):
    files = {moodle(f"Red-{ADA}", 1): "a", moodle(f"Red-{BO}", 2): "a", moodle(f"Blue-{CY}", 3): "a"}
    files |= {"c/quillada_1_70_a.cpp": "a", "c/fenwickbo_2_70_a.cpp": "a", "c/marlowcy_3_71_a.cpp": "a"}
    found = export(files, ROSTER).files
    assert [file.student for file in found if file.path] == [CY, f"{ADA} & {BO}", f"{ADA} & {BO}", CY]


def test_a_common_start_of_names_does_not_hide_a_copy(export):
    files = {moodle(f"A-{ADA}", 1): "a", moodle(f"A-{BO}", 2): "a", moodle(f"A-{CY}", 3): "b"}
    assert all(file.path for file in export(files | {moodle("B-Di Dunn", 4): "c"}).files)


WEEKS = [
    moodle(name, f"{week}{place}", f"week{week}/")
    for week, names in enumerate([(ADA, BO, BO), (ADA, BO, BO), (ADA, BO)], 1)
    for place, name in enumerate(names)
]


def test_moodles_namesakes_are_left_out_of_past_work_with_a_warning(tmp_path):
    corpus = load_corpus(write_files(tmp_path, dict.fromkeys(WEEKS, "")))
    assert corpus.people == (ADA,)
    assert len(corpus.left_out) == 5
    (warning,) = corpus.warnings
    assert f"Several students are called {BO}" in warning


def test_grading_worksheets_follow_moodles_namesakes_through_the_weeks(tmp_path):
    header = "Identifier,Full name,Email address,Status\n"
    rows = {11: "b1", 12: "b2", 21: "b2", 22: "b1", 31: "b2"}
    table = "".join(
        f"{header}Participant {number},{BO},{login}@example.org,\n" for number, login in rows.items()
    )
    write_files(tmp_path, {f"in/{name}": "" for name in WEEKS} | {"roster.csv": table})
    corpus = load_corpus(tmp_path / "in", Settings(roster=tmp_path / "roster.csv"))
    authors = [sample.author for sample in corpus.samples if sample.author != ADA]
    assert authors == [f"{BO} ({login}@example.org)" for login in rows.values()]
    assert corpus.warnings == ()


def test_a_grading_worksheet_names_anonymous_participants(export, tmp_path):
    names = [moodle("Teilnehmerin", number) for number in (1, 2, 3)]
    assert "anonymous" in export(names).matching.warnings[0]
    table = "ID,Vollständiger Name\n" + "".join(
        f"Teilnehmer/in{n},{name}\n" for n, name in enumerate((ADA, BO, CY), 1)
    )
    roster = load_roster(write_files(tmp_path, {"roster.csv": table}) / "roster.csv")
    assert students(export(names, roster), names) == [ADA, BO, CY]


def test_lasting_numbers_follow_namesakes_through_a_week_that_one_missed(export):
    names = ["w1/lee_101_1_a.cpp", "w1/lee_106_2_a.cpp", "w2/lee_106_3_a.cpp"]
    found = export(names)
    assert students(found, names) == ["lee (101)", "lee (106)", "lee (106)"]
    assert not found.matching.unfit_as_authors()
    assert not found.matching.warnings


def test_namesakes_in_two_moodle_sections_are_two_students(export):
    names = [moodle(f"{section}{n}", n, f"{section}/") for section in "ab" for n in range(3)]
    namesakes = [moodle(BO, 8, "a/"), moodle(BO, 9, "b/")]
    assert students(export(names + namesakes), namesakes) == [f"{BO} (8)", f"{BO} (9)"]


def test_a_namesake_of_the_roster_is_not_given_the_others_past_work(export):
    roster = [Student(f"{BO} (1001)", ("1001",)), Student(f"{BO} (1002)", ("1002",))]
    found = export([moodle(BO, 1001)], roster, authors=[BO])
    assert [file.student for file in found.files] == [f"{BO} (1001)"]


def test_a_team_is_no_author_beside_its_members(tmp_path):
    files = {"w1/submission_1/a.cpp": "", "w1/submission_metadata.yml": GRADESCOPE, moodle(ADA, 1, "w2/"): ""}
    assert load_corpus(write_files(tmp_path, files)).people == (ADA,)


@pytest.mark.parametrize(
    ("authors", "expected"),
    [
        (["Jose Ruiz"], {"jose_ruiz": "Jose Ruiz", "José Ruiz": "José Ruiz"}),
        (["ada_k"], {"ada_k": "ada_k", "adak": "adak"}),
        ([ADA, BO], {BO: BO, f"{ADA} 50001": f"{ADA} 50001", f"{ADA} 50002": f"{ADA} 50002"}),
        ([ADA], {f"{ADA} 20260105": ADA, f"{ADA} 20260106": ADA, "ada_quill_resubmission": ADA}),
        ([], {"ada": "ada", "ada_late": "ada", "ada-v2": "ada", "bo_final": "bo_final"}),
    ],
)
def test_folders_are_one_students_only_if_nothing_tells_them_apart(export, authors, expected):
    names = [f"{folder}/a.cpp" for folder in expected]
    assert students(export(names, authors=authors), names) == list(expected.values())


def test_two_students_of_a_roster_are_never_one_author():
    known = ClassList(["Li Wu"], [Student("Wu Li", ("1",)), Student("Li Wu", ("2",))])
    assert [known.find_id(number) for number in "12"] == ["Wu Li", "Li Wu"]
