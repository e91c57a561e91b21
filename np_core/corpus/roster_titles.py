"""What a roster's column holds, going by its title in the languages that course systems commonly speak."""

import re
from enum import Enum, auto

from np_core.corpus.spellings import words_of


class Column(Enum):
    FULL_NAME = auto()
    NAME = auto()  # the whole one; or beside a given or a family name, the other
    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    IDENTIFIER = auto()  # whatever the teacher knows them by, in GitHub Classroom; a number, in Moodle
    ID = auto()
    TEAM = auto()
    ROLE = auto()
    OTHER = auto()


NAME_COLUMNS = (Column.FULL_NAME, Column.NAME, Column.GIVEN_NAME, Column.FAMILY_NAME)

_TITLES = {
    Column.FULL_NAME: """
        author, student, students, full name, display name, user full name, sortable name,
        learner, participant, participants, vollständiger name, studierende, teilnehmer,
        teilnehmer/in, schüler, nom complet, nom complet de l'utilisateur, étudiant,
        étudiants, élève, nombre completo, nombre completo del usuario, nombre del alumno,
        nombre del estudiante, alumno, alumnos, estudiante, estudiantes, nome completo,
        aluno, alunos, estudante, studente, nominativo, nom complet de l'usuari,
        volledige naam, fullständigt namn, fullt navn, fulde navn, koko nimi, opiskelija,
        celé jméno, teljes név, nume complet, öğrenci, tam adi, họ và tên, họ tên,
        nama lengkap, фио, полное имя, студент, піб, повне ім'я, ονοματεπώνυμο,
        الاسم الكامل, שם מלא, 氏名, 名前, フルネーム, 姓名, 全名, 学生, 學生, 성명""",
    Column.NAME: """
        name, names, nom, nombre, nombres, nome, naam, namn, navn, nimi, név, nume, nama,
        isim, jméno, имя, όνομα, الاسم, שם, 이름""",
    Column.GIVEN_NAME: """
        first, first name, first names, given name, given names, forename, vorname, prénom,
        primeiro nome, voornaam, förnamn, fornavn, etunimi, imię, křestní jméno, meno,
        keresztnév, prenume, ime, vardas, izena, ad, adi, nama depan, tên, ім'я,
        μικρό/βαπτιστικό όνομα, الاسم الأول, שם פרטי, 名, 名字""",
    Column.FAMILY_NAME: """
        last, last name, surname, family name, nachname, familienname, nom de famille,
        apellido, apellidos, primer apellido, segundo apellido, apellido paterno,
        apellido materno, cognoms, cognome, apelido, apelidos, sobrenome, achternaam,
        efternamn, etternavn, efternavn, sukunimi, nazwisko, příjmení, priezvisko,
        vezetéknév, nume de familie, prezime, priimek, pavardė, abizena, soyad, soyadi,
        nama belakang, họ, фамилия, прізвище, επίθετο, επώνυμο, الاسم الأخير, اسم العائلة,
        שם משפחה, 姓, 姓氏, 성""",
    Column.IDENTIFIER: "identifier, roster identifier",
    Column.ID: """
        id, sid, uid, netid, id number, number, user, user id, username, login, login id,
        sis user id, sis login id, org defined id, email, email address, mail, alias,
        folder, account, handle, github, github username, student repository name,
        anmeldename, benutzername, kennung, matrikelnummer, e-mail-adresse, identifiant,
        nom d'utilisateur, adresse de courriel, courriel, nombre de usuario, usuario,
        dirección de correo, correo, nom d'usuari, nome utente, nome de utilizador,
        nome de usuário, gebruikersnaam, användarnamn, brukernavn, käyttäjätunnus,
        kullanici adi, логин, имя пользователя, ім'я входу, όνομα χρήστη, اسم المستخدم,
        ユーザ名, 学籍番号, 用户名, 学号, 學號, 학번, 사용자 아이디""",
    Column.TEAM: """
        group, groups, group name, team, team name, gruppe, gruppen, groupe, groupes, grupo,
        grupos, gruppo, gruppi, groep, groepen, equipo, équipe""",
    Column.ROLE: "role, roles, rolle, rollen, rol",
}
# Schools have many words of their own for these.
_LIKE_AN_ID = re.compile(
    r"\bid\b|\wid$|identifi|number|numm?er|mail|login|user|alias|folder|account|handle|github|matri"
)
_PARTICIPANT = re.compile(
    r"(?:Parti[cz]ipante?|Partecipante|Teilnehmer(?:/in)?|Deelnemer|Deltagare|Dalyvis|Partaidea|Kat.l.mc."
    r"|Участник|Учасник|Συμμετέχων|المشارك|参加者|参与人|참가자) ?(?P<number>\d+)"
)
_JOINING_WORDS = ("and", "und", "et", "y", "e", "en", "i", "a", "ve", "och", "og", "и")


def _key(title: str) -> str:
    return "".join(words_of(title))


_BY_KEY = {_key(title): column for column, titles in _TITLES.items() for title in titles.split(",")}


def column_of(title: str) -> Column:
    """`OTHER`, unless the title is a known one, which no student is likely to be called."""
    words = words_of(re.sub(r"\(\w{1,2}\)", "", title))  # as in "Apellido(s)"
    if column := _BY_KEY.get("".join(words)):
        return column
    if words[:1] == ["student"] and (column := _BY_KEY.get("".join(words[1:]))):
        return Column.FULL_NAME if column is Column.NAME else column
    words = [word for word in words if word not in _JOINING_WORDS]
    for cut in range(1, len(words)):  # as in "Last name, First name"
        halves = {_BY_KEY.get("".join(words[:cut])), _BY_KEY.get("".join(words[cut:]))}
        if len(halves) == 2 and halves <= {Column.NAME, Column.GIVEN_NAME, Column.FAMILY_NAME}:
            return Column.FULL_NAME
    return Column.OTHER


def is_like_an_id(title: str) -> bool:
    """For a cell that is known to be a title: David would pass."""
    return bool(_LIKE_AN_ID.search(" ".join(words_of(title))))


def participant_number(cell: str) -> str | None:
    """Moodle's grading worksheet has "Participant 12500", with the number that the export uses."""
    match = _PARTICIPANT.fullmatch(cell)
    return match["number"] if match else None
