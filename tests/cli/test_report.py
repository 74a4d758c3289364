import csv
import json
import os
import subprocess
import sys
import zipfile

import pytest

from desktop_elo.authoring.importing import import_files
from desktop_elo.classroom.classes import passing_class
from desktop_elo.cli.main import run
from desktop_elo.formats.answer_log import read_log
from desktop_elo.formats.tables import read_tables
from desktop_elo.storage.bank import Bank
from tests.studying import question
from tests.teaching import Course

FILES = ["answers.csv", "learners.csv", "mastery.csv", "questions.csv", "report.pdf", "report.xlsx"]


@pytest.fixture
def elo(qapp, capsys):
    def elo(*arguments):
        try:
            run([*map(str, arguments), "--json"])
        except SystemExit as end:
            if end.code:
                return end.code
        return json.loads(capsys.readouterr().out)

    return elo


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_report_needs_no_screen_and_has_every_file(course):
    course.hand_in("Ada", "AAB")
    (course.inbox / "notes.docx").write_bytes(b"words")
    out = course.root / "new" / "report"
    command = [sys.executable, "-m", "desktop_elo", "report", course.bank, course.inbox, "-o", out]
    environment = {k: v for k, v in os.environ.items() if k not in ("QT_QPA_PLATFORM", "DISPLAY")}
    done = subprocess.run([*command, "--json"], capture_output=True, check=True, env=environment)
    printed = json.loads(done.stdout)
    assert (printed["learners"], printed["answers"]) == (1, 3)
    assert [each["file"] for each in printed["rejected"]] == ["inbox/notes.docx"]
    assert names_in(out) == FILES
    (ada,) = rows(out / "learners.csv")
    assert (ada["learner"], ada["answers"], ada["correct"]) == ("Ada", "3", "2")
    first = rows(out / "questions.csv")[0]
    assert (first["answers"], first["flags"], first["remark"]) == ("1", "", "too few answers")
    assert read_log(out / "answers.csv").choice.tolist() == [1, 1, 2]
    assert (out / "report.pdf").read_bytes().startswith(b"%PDF")


def test_names_and_question_text_stay_text(elo, tmp_path):
    stem, name = "=1+1 <b>bold</b>", '=HYPERLINK("x"), Zoë 李'
    own = Course(tmp_path, [question(0, "@Sums", stem=stem)])
    elo("report", own.bank, own.hand_in(name), "-o", out := tmp_path / "out")
    assert (out / "learners.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [(r["learner"], r["concept"]) for r in rows(out / "mastery.csv")] == [
        (f"'{name}", "'@Sums")
    ]
    assert rows(out / "questions.csv")[0]["question"] == f"'{stem}"
    book = {sheet.name: sheet.rows for sheet in read_tables(out / "report.xlsx").sheets}
    assert (book["Learners"][1][0], book["Questions"][1][-1]) == (name, stem)
    with zipfile.ZipFile(out / "report.xlsx") as parts:
        assert not any(b"<f>" in parts.read(part) for part in parts.namelist())


def test_with_pseudonyms_no_file_has_a_name_an_id_or_a_note(elo, course):
    with course.practice("Lovelace") as practice:
        practice.answer([practice.ask("q0").options[0].id])
        practice.report("q0", "unclear", "Babbage agrees")
        course.export(practice)
    (course.inbox / "Hopper.eloprogress").write_bytes(b"spoilt")
    (roster := course.root / "roster.csv").write_text("name,id\nLovelace,S-1815\nTuring,S-1912\n")
    secrets = "Lovelace", "Babbage", "Hopper", "Turing", "S-1815"

    def told(out, *options):
        printed = elo("report", course.bank, course.inbox, "-o", out, "--roster", roster, *options)
        assert printed["missing"] == ["Turing"]
        text = repr([read_tables(out / name) for name in FILES if name != "report.pdf"])
        return [secret in text for secret in secrets]

    assert all(told(course.root / "plain"))
    assert not any(told(course.root / "masked", "--pseudonyms"))


def test_a_report_inside_the_results_is_replaced_and_not_counted(elo, course):
    course.hand_in("Ada")
    for _ in range(2):
        printed = elo("report", course.bank, course.inbox, "-o", course.inbox / "report")
        assert (printed["answers"], printed["rejected"]) == (2, [])


def test_bad_input_is_one_message_and_writes_nothing(elo, course, lab):
    file, out = course.hand_in("Ada"), course.root / "out"
    (own := course.root / "questions.csv").write_text("my own questions")
    refusals = {
        "No results could be read": [course.root / "gone", "-o", out],
        "no model": [file, "-o", out, "--model", "best"],
        "not a time": [file, "-o", out, "--as-of", "soon"],
        "not part of a report": [file, "-o", course.root],
        "every pupil could read": [file, "-o", lab.path / "report"],
    }
    for message, arguments in refusals.items():
        assert message in elo("report", course.bank, *arguments)
    assert (out.exists(), own.read_text()) == (False, "my own questions")


def test_a_report_takes_a_class_folder_even_before_anyone_has_practised(elo, lab):
    out = lab.root / "out"
    assert elo("report", lab.bank, lab.path, "-o", out)["missing"] == ["Ada", "Ben", "Cy"]
    lab.lesson("Ben", 2)
    printed = elo("report", lab.bank, lab.path, "-o", out)
    assert (printed["answers"], printed["missing"], names_in(out)) == (2, ["Ada", "Cy"], FILES)


def test_a_simulated_class_is_labelled_repeatable_and_calibrates_a_bank(elo, tmp_path):
    odd = [question(0, right=(0, 2), kind="multiple"), question(1, right=(1, 2), options=3)]
    course = Course(tmp_path, [*odd, question(2, "Angles", "Sums", options=2)])
    bank = course.bank
    for folder in "one", "two":
        elo("simulate", "class", bank, "-o", tmp_path / folder, "--learners", 6, "--answers", 5)
    assert names_in(tmp_path / "one")[0] == "Simulated 1.eloprogress"
    printed = elo("calibrate", bank, tmp_path / "one", tmp_path / "two", "-o", tmp_path / "new")
    assert (printed["learners"], printed["answers"], printed["held_out"]["learners"]) == (6, 30, 6)
    with Bank.open(tmp_path / "new") as new:
        assert "6 simulated learners" in new.info().news
    real = course.hand_in("Ada", "A")
    mixed = elo("calibrate", bank, tmp_path / "one", real, "-o", tmp_path / "new")
    assert "7 learners (some of them simulated)" in mixed["news"]
    assert "1 to 20,000" in elo("simulate", "class", bank, "-o", tmp_path / "no", "--learners", 0)


def real_results(folder, sheet, log):
    import_files([sheet], bank := folder / "bank.elobank")
    with passing_class(bank, [log]) as (classroom, _):
        return classroom.results()


def test_on_sat12_item_32_is_suspect_with_c_suggested(real_data, tmp_path):
    results = real_results(
        tmp_path, real_data / "logs/sat12-bank.csv", real_data / "logs/sat12.csv.gz"
    )
    suspects = {
        results.syllabus.questions[n].id: results.stats.suggested[n] for n in results.suspects
    }
    assert (suspects["32"], len(suspects) <= 2) == (0b100, True)


def test_the_dbe_kt22_class_loads_whole(real_data, tmp_path):
    sheet, logs = real_data / "banks/sheets/dbe-kt22.csv", real_data / "logs/dbe_kt22"
    results = real_results(tmp_path, sheet, logs)
    assert (len(results.learners), results.answers, results.notices) == (1264, 158_916, [])
