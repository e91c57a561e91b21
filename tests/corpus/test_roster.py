"""Rosters as course systems and spreadsheets save them. No title and no header becomes a student."""

import pytest

from np_core import NpError
from np_core.corpus.roster import load_roster
from tests.repositories import write_files

NAMES = ["Ada Quill", "Bo Fenwick", "Cy Marlow"]
IDS = ["500001", "500002", "500003"]


@pytest.fixture
def roster(tmp_path):
    return lambda table: load_roster(write_files(tmp_path, {"roster.csv": table}) / "roster.csv")


def rows(shape):
    return "".join(
        shape.format(name=name, given=name.split()[0], family=name.split()[1], id=number) + "\n"
        for name, number in zip(NAMES, IDS, strict=True)
    )


@pytest.mark.parametrize(
    "caption",
    ["", "Participants\n", "CS 101, Spring 2026\n\n", "Course: Algorithms,,\nTeacher:,Di Dunn,\n,,\n"],
)
@pytest.mark.parametrize(
    ("header", "shape"),
    [
        ("Vorname,Nachname,ID-Nummer,E-Mail-Adresse", "{given},{family},{id},s{id}@example.org"),
        ("Name;Vorname;Matrikelnummer", "{family};{given};{id}"),
        ("Prénom,Nom,Numéro d\u2019identification", "{given},{family},{id}"),
        ("Nom,Cognoms,Número ID", "{given},{family},{id}"),
        ('Nombre,Apellido(s),"Número de ID"', "{given},{family},{id}"),
        ("Apellidos y nombre\tDNI", "{name}\t{id}"),
        ("Имя,Фамилия,Индивидуальный номер", "{given},{family},{id}"),
        ("姓,名,IDナンバ", "{family},{given},{id}"),
        ("First name / Last name,ID number", "{name},{id}"),
        ("Student,Student Name,Course", "{id},{name},Algorithms"),
        ("Name,Last Name,SID", "{name},{family},{id}"),
        ("OrgDefinedId,Last Name,First Name,End-of-Line Indicator", "#{id},{family},{given},#"),
        ('"identifier","github_username","github_id","name"', '"{name}","gh{given}","{id}","x{given}"'),
        ("identifier,github_username,name", "{id},gh{given},{name}"),
        ("assignment_name,github_username,roster_identifier", "Lab,{id},{name}"),
        ("Eesnimi,Perekonnanimi,Isikukood", "{given},{family},{id}"),
        ("Jina kamili,Idara,Namba", "{name},Hisabati,{id}"),
        ("Eesnimi,Perekonnanimi,ID", "{given},{family},{id}"),
        ("", "{given},{family},{id}"),
        ("", "{id};{name}"),
    ],
)
def test_each_row_is_one_student(roster, caption, header, shape):
    students = roster(caption + (f"{header}\n" if header else "") + rows(shape))
    assert [student.name for student in students] == NAMES
    assert all(number in student.aliases for number, student in zip(IDS, students, strict=True))


@pytest.mark.parametrize(
    "above",
    [
        "",
        "name\n",
        "Students\nname\n",
        "Wanafunzi\n",
        "Class list\n",
        "CS 101\n",
        "Data Structures\n\n",
        "sep=;\n",
    ],
)
def test_a_list_of_names_needs_no_header(roster, above):
    assert [student.name for student in roster(above + rows("{name}") + "Total: 3\n")] == NAMES


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("David\nAstrid\nSid Rao\n", ["David", "Astrid", "Sid Rao"]),
        ("Ada Quill\nBo Fenwick,500002\nCy Marlow,500003\n", NAMES),
        ("Term,Spring\nname,grade\nAda Quill,A\n", NAMES[:1]),
        ("Ada Quill,Student\nBo Fenwick,Student\nCy Marlow,Student\n", NAMES),
        ("Algorithms and Data Structures,\n" + rows("{name},{id}"), NAMES),
        ("Bo List,500001\nAda Quill,500002\n", ["Bo List", "Ada Quill"]),
        ("name,id\nAda Quill,1\n\nSection 2\nname,id\nBo Fenwick,2\n", NAMES[:2]),
        ("Họ,Tên\nNguyễn Văn,An\n", ["An Nguyễn Văn"]),
        ("Ho,Minh\nAda,Quill\n", ["Ho Minh", "Ada Quill"]),
        ("Ada,Quill\nBo,Last\n", ["Ada Quill", "Bo Last"]),
        ("aquill\nbfen\n", ["aquill", "bfen"]),
        ("username\naquill\nbfen\n", ["aquill", "bfen"]),
        ("Quill, Ada;1\nFenwick, Bo;2\n", ["Quill, Ada", "Fenwick, Bo"]),
        ("Full Name,Email,Role\nAda Quill,a@example.org,Student\nDi Dunn,d@example.org,TA\n", NAMES[:1]),
        (
            "LastName,FirstName,ID,SIS Login ID\n  Points Possible,,,\n"
            f"Quill,Ada,1,aq\nStudent,Test,2,{'3f' * 20}\n",
            NAMES[:1],
        ),
        ("Vorname;Nachname\nJürgen;Müller\nZoé;Weiß\n".encode("cp1252"), ["Jürgen Müller", "Zoé Weiß"]),
        ("\n".join(["Фамилия;Имя", "Перова;Аня"]).encode("cp1251"), ["Аня Перова"]),
    ],
)
def test_every_student_is_kept_and_no_one_else(roster, table, names):
    assert [student.name for student in roster(table)] == names


@pytest.mark.parametrize(
    ("table", "question"),
    [
        (
            "Mwanafunzi,Mwalimu,Namba\n" + rows("{name},Dr {family},{id}"),
            "'Mwanafunzi', 'Mwalimu'.*title 'name'",
        ),
        (rows("{given},{family},Old{family},{id}"), "column 1, column 2, column 3"),
        ("Pupil,Tutor\n" + rows("{name},Dr {family}"), "column 1, column 2"),
        ("Name,Name\n" + rows("{name},Dr {family}"), "Two columns .* are called 'name'"),
    ],
)
def test_the_column_is_asked_for_where_several_may_hold_the_names(roster, table, question):
    with pytest.raises(NpError, match=question):
        roster(table)
