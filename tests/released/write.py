"""Writes a small file of each stored format: python -m tests.released.write

Run it once for a release that changes a format. The files of earlier releases stay as they are.
"""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop_elo import __version__, open_practice
from desktop_elo.classroom.class_folders import make_folder
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.domain.bank import Entry
from desktop_elo.domain.calibration import Calibration
from desktop_elo.domain.records import Sitting
from desktop_elo.domain.roster import Enrolled
from desktop_elo.practice.learners import STORE_NAME
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import editing
from tests.studying import Clock, choice, make_bank, question

FILES = Path(__file__).parent / "files"


def write_bank(path):
    questions = [
        question(1, "Sums", hint="Count on.", difficulty="easy"),
        question(2, "Sums", "Angles", right=(0, 2), kind="multiple"),
        question(3, "Angles", stem="Is $x^2$ ![this](dot.svg)?", format="markdown"),
        question(4, "Angles"),
    ]
    make_bank(path, questions, images={"dot.svg": b"<svg/>"})
    with Bank.open(path, "write") as bank, editing(bank) as edit:
        edit.change_all([Entry(replace(questions[0], stem="Question one?"))])
        edit.change_all([Entry(questions[3], retired=True)])
        edit.set_calibration(Calibration("elo", questions={"q1": (0.5, 0.1)}, learners=6))


def answer(practice, *rights):
    for number, right in enumerate(rights):
        card = practice.ask(("q1", "q3")[number % 2])
        practice.answer(choice(card.options, right))


def write_learner(bank, data, progress):
    """With every kind of record that a learner can make."""
    with open_practice(bank, "Zoë", data, seed=1, clock=Clock()) as practice:
        learners = practice.learners
        learners.join(practice.profile, learners.named("Z."))
        answer(practice, True, False)
        practice.start_afresh()
        practice.undo_fresh_start()
        answer(practice, True)
        practice.bookmark("q2")
        practice.report("q3", "unclear", "Which dot?")
        practice.set_goal(exam_date=date(2030, 6, 1))
        practice.start_exam(1).submit()
        practice.start_exam(2)
        practice.export_progress(progress)


def write_class(bank, path, store, scratch):
    """Ben's sitting was made under Ada's name, and has been moved."""
    folder = make_folder(bank, [Enrolled("Ada", "1"), Enrolled("Ben", "2")], path, "9B").folder
    for rights in (True, True), (False, True, False):
        with open_practice(path, "Ada", scratch, seed=1, clock=Clock()) as practice:
            answer(practice, *rights)
    classroom = Classroom.create(store, bank, "9B")
    classroom.add([path])
    sittings = [r for r in classroom.results().outline if isinstance(r, Sitting) and r.bank]
    classroom.move(max(sittings, key=lambda s: s.number), folder.roster[1].learner_id(folder.id))
    folder.add_corrections(classroom.results().outline)


def main():
    # Made elsewhere and then copied, as a class store remembers where its files came from.
    with TemporaryDirectory() as scratch:
        made, data = Path(scratch, "made"), Path(scratch, "data")
        made.mkdir()
        bank = made / "bank.elobank"
        write_bank(bank)
        write_learner(bank, data, made / "progress.eloprogress")
        shutil.copy(data / STORE_NAME, made)
        write_class(bank, made / "class-folder", made / "class.eloclass", data)
        shutil.copytree(made, FILES / __version__)


if __name__ == "__main__":
    main()
