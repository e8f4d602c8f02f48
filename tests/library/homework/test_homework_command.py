import csv
import io
import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from leaklab.cli import main

SEED = "a phrase of our own"
AWKWARD = [
    "José Núñez",
    "Jose Nunez",
    "../../up/and\\out",
    "=SUM(A1:A9)",
    "+44",
    "-x",
    "@home",
    "<b>Bold</b> & $name",
    'Lee, Ann "Annie"',
    "李雷",
    "CON",
    "???",
    "𠮷" * 200,
]


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    for name in ("home", "course"):
        (tmp_path / name).mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path / "course")


def homework(roster, *options, seed=SEED):
    if isinstance(roster, list):
        roster = "\n".join(roster).encode()
    Path("roster.txt").write_bytes(roster)
    return main(["homework", "roster.txt", "--seed", seed, *options])


def the_key():
    (path,) = (Path.home() / "leaklab-keys").iterdir()
    return path


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file() and path.name != "roster.txt"
    }


def test_each_student_gets_a_sheet_and_the_key_covers_it(capsys):
    assert homework(["Ann Lee", "Bo Chen"]) == 0
    assert str(the_key()) in capsys.readouterr().out
    sheets = list(Path("homework").glob("*.html"))
    assert len(sheets) == 2
    for path in sheets:
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        marks = [row for row in rows(the_key()) if row["sheet"] == path.name]
        assert len(page.select("main > ol > li")) >= 5
        assert len(page.select("li li")) == len(marks)
        assert page.bdi.text == marks[0]["student"]
        assert marks[0]["set"] in page.main.text
        assert all(float(row["tolerance"]) >= 0 for row in marks)
        assert not re.search(r"\d\.\d", page.main.text), "only answers have decimals"
    assert not any(SEED.encode() in text for text in files_in("..").values())


def test_adding_a_student_changes_nobody_else():
    homework(["Ann Lee", "Bo Chen"], "--out", "two", "--key", "two.csv")
    homework(["Bo Chen", "Al New", "Ann Lee"], "--out", "three", "--key", "three.csv")
    assert files_in("two").items() < files_in("three").items()
    assert all(row in rows("three.csv") for row in rows("two.csv"))


def test_a_second_run_adds_newcomers_and_keeps_marks_and_edits():
    homework(["Ann Lee", "Bo Chen"])
    marked = the_key().read_bytes().rstrip() + b",full marks"
    the_key().write_bytes(marked)
    (sheet,) = Path("homework").glob("ann-lee-*")
    sheet.write_text("edited", encoding="utf-8")

    assert homework(["ann lee", "Al New"]) == 0
    assert the_key().read_bytes().startswith(marked)
    students = [row["student"] for row in rows(the_key())]
    assert students == 14 * ["Ann Lee"] + 14 * ["Bo Chen"] + 14 * ["Al New"]
    assert sheet.read_text(encoding="utf-8") == "edited"


def test_a_lost_key_comes_back_and_another_seed_gives_another():
    homework(["Ann Lee"])
    lost = rows(the_key())
    the_key().unlink()
    homework(["Ann Lee"])
    assert rows(the_key()) == lost
    homework(
        ["Ann Lee"],
        "--out",
        "resit",
        "--key",
        "resit.csv",
        seed="another for the resit",
    )
    assert [r["answer"] for r in rows("resit.csv")] != [r["answer"] for r in lost]


def test_awkward_names_are_safe_in_files_pages_and_the_key():
    assert homework(AWKWARD) == 0
    assert {path.name for path in Path().iterdir()} == {"roster.txt", "homework"}
    marks = rows(the_key())[::14]
    assert len({row["sheet"] for row in marks}) == len(AWKWARD)
    for name, row in zip(AWKWARD, marks, strict=True):
        assert re.fullmatch(r"\w[\w-]*\.html", row["sheet"])
        assert row["student"] == ("'" + name if name[0] in "=+-@" else name)
        page = Path("homework", row["sheet"]).read_text(encoding="utf-8")
        assert BeautifulSoup(page, "html.parser").bdi.text == name


@pytest.mark.parametrize(
    "messy",
    [
        "\ufeffNúñez, José\r\nAnn Lee\r\n",
        "Núñez, José\rAnn Lee",
        "\n  Núñez,  José \t\n\n\nAnn\u00a0Lee\u200b\n \n",
        '"Núñez, José"\n"Ann Lee"\n""\n',
        unicodedata.normalize("NFD", "Núñez, José\nAnn Lee"),
    ],
)
def test_a_messy_roster_gives_the_same_homework(messy):
    homework(["Núñez, José", "Ann Lee"], "--out", "a/sheets", "--key", "a/key.csv")
    homework(messy.encode(), "--out", "b/sheets", "--key", "b/key.csv")
    assert files_in("a") == files_in("b") != {}


@pytest.fixture
def refused(capsys):
    def check(reason, roster, *options, seed=SEED):
        before = files_in("..")
        assert homework(roster, *options, seed=seed) == 1
        assert reason in capsys.readouterr().err
        assert files_in("..") == before

    return check


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        (["Ann Lee", "Bo", "ANN  LEE"], "roster.txt:3: ANN LEE is also on line 1"),
        (["", " "], "lists no students"),
        ("Ann".encode("utf-16-le"), "UTF-8"),
        (b"PK\x03\x04\x81\xff\x9d", "cannot read roster.txt as text"),
        (["x" * 201], "one student on each line"),
        ([str(number) for number in range(20_001)], "more than 20,000"),
    ],
    ids=["twice", "empty", "utf-16", "binary", "long", "many"],
)
def test_a_bad_roster_is_refused(refused, roster, reason):
    refused(reason, roster)


def test_an_empty_seed_is_refused(refused):
    refused("seed is empty", ["Ann"], seed=" ")


@pytest.mark.parametrize(
    "seed", ["1", "leakage2027", "a" * 30, "Five or six  words of your own"]
)
def test_a_guessable_seed_is_only_for_a_class_that_already_has_it(refused, seed):
    refused("could guess this seed", ["Ann"], seed=seed)
    assert homework(["Ann"], "--reissue", seed=seed) == 0
    assert homework(["Ann", "Bo"], "--out", "more", seed=seed) == 0  # the key knows it
    the_key().unlink()
    assert homework(["Ann", "Bo"], seed=seed) == 0  # and so do the sheets


def test_the_seed_on_the_page_is_refused(refused, pytestconfig):
    page = (pytestconfig.rootpath / "instructors/homework.md").read_text("utf-8")
    (seed,) = set(re.findall(r'--seed "(.*?)"', page))
    refused("could guess this seed", ["Ann"], seed=seed)


def test_a_key_and_another_runs_sheets_never_meet(refused):
    homework(["Ann"], "--out", "monday", "--key", "private/marks/key.csv")
    other = {"seed": "the seed of the resit"}
    refused("students' folder", ["Ann"], "--key", "monday/new/key.csv", **other)
    refused("would hold the key", ["Ann"], "--out", "private", **other)


@pytest.mark.parametrize("key", ["homework/key.csv", "x/../Homework/deep/key.csv"])
def test_the_key_never_goes_among_the_sheets(refused, key):
    refused("students' folder", ["Ann"], "--key", key)


@pytest.mark.parametrize(
    ("sign", "place"),
    [
        (".git", "git repository"),
        ("_toc.yml", "book"),
        ("searchindex.js", "built site"),
    ],
)
def test_the_key_never_goes_where_it_may_be_published(refused, sign, place):
    Path(sign).touch()
    refused(place, ["Ann"], "--key", "new/folder/key.csv")
    (Path.home() / sign).touch()
    refused(place, ["Ann"])


@pytest.mark.skipif(os.name == "nt", reason="links and modes differ on Windows")
def test_a_link_does_not_hide_a_repository_and_the_key_is_private(refused):
    Path(".git").touch()
    (Path.home() / "link").symlink_to(Path.cwd())
    refused("git repository", ["Ann"], "--key", "~/link/key.csv")
    homework(["Ann"])
    assert the_key().stat().st_mode & 0o077 == 0


def test_git_picks_up_neither_sheets_nor_key_nor_class_list(capsys, pytestconfig):
    def untracked():
        return subprocess.check_output(["git", "status", "--short"], text=True)

    subprocess.run(["git", "init", "--quiet"], check=True)
    assert homework(["Ann"]) == 0
    assert untracked() == "?? roster.txt\n"
    assert "Git does not ignore roster.txt" in capsys.readouterr().out

    shutil.copy(pytestconfig.rootpath / ".gitignore", ".")
    for export in ("2027-01-02T0900_Grades-STAT_210.csv", "STAT 210 Grades.xlsx"):
        Path(export).touch()
    assert homework(["Ann"]) == 0
    assert untracked() == "?? .gitignore\n"
    assert "Git" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("delimiter", "point", "encoding"),
    [(";", ",", "cp1252"), ("\t", ".", "utf-16"), (",", ".", "ascii")],
)
def test_newcomers_join_a_key_in_the_form_that_excel_left_it(
    delimiter, point, encoding
):
    def resaved(path):
        text = io.StringIO()
        columns = ["student", "my mark", "question", "answer", "set", "sheet"]
        writer = csv.DictWriter(text, columns, "", "ignore", delimiter=delimiter)
        writer.writeheader()
        writer.writerows(
            r | {"answer": r["answer"].replace(".", point)} for r in rows(path)
        )
        return text.getvalue()

    first = "Ann" if encoding == "ascii" else "Åsa"
    homework([first, "Zoë"], "--out", "fresh", "--key", "fresh.csv")
    homework([first])
    the_key().write_bytes(resaved(the_key()).encode(encoding))
    assert homework([first, "Zoë"]) == 0
    text = the_key().read_bytes().decode(encoding.replace("ascii", "utf-8-sig"))
    got, wanted = (
        list(csv.reader(key.splitlines(), delimiter=delimiter))
        for key in (text, resaved("fresh.csv"))
    )
    assert got == wanted


def test_a_key_that_cannot_take_a_newcomer_is_left_alone(refused):
    homework(["Zoë"])
    text = the_key().read_text(encoding="utf-8-sig")
    the_key().write_text(text, encoding="cp1252")
    refused("save it again as CSV UTF-8", ["李雷"])
    the_key().write_text(text.replace("answer", "Lösung"), encoding="utf-8")
    refused("needs the columns", ["Bo"])
    refused("is a CSV file", ["Bo"], "--key", "key.xlsx")


def test_a_table_gives_the_lists_homework_and_says_what_it_skipped(capsys):
    homework(["Lee, Ann", "Chen, Bo"], "--out", "a/sheets", "--key", "a/key.csv")
    export = ["Student,Quiz", "Points Possible,10", '"Lee, Ann",7', '"Chen, Bo",9']
    options = ["--column", "Student", "--out", "b/sheets", "--key", "b/key.csv"]
    assert homework(export, *options) == 0
    assert "Skipped row 2, not a student: Points Possible" in capsys.readouterr().out
    assert homework([row + "0" * ('"' in row) for row in export], *options) == 0
    assert files_in("a") == files_in("b")

    homework([row.replace("Bo", "Bob") for row in export], *options)
    assert "Not on this list: 1" in capsys.readouterr().out


def test_nothing_is_overwritten_or_mixed_up(refused):
    Path("grades.csv").write_text("a term's work", encoding="utf-8")
    refused("is not the key", ["Ann"], "--key", "grades.csv")
    refused("is a file", ["Ann"], "--out", "grades.csv")
    refused("is a folder", ["Ann"], "--key", ".")
    homework(["Ann"])
    refused("another seed", ["Bo"], seed=SEED + "x")


def test_a_sheet_is_accessible_and_prints_on_one_page(new_page, check_access):
    homework(["Ann Lee"])
    page = new_page(viewport={"width": 360, "height": 800})
    page.goto(next(Path("homework").glob("*.html")).resolve().as_uri())
    check_access(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
