import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_elo.classroom import sheets
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.disk.files import replacing
from desktop_elo.domain.errors import BadFileError, CancelledError
from desktop_elo.formats.progress import read_progress
from desktop_elo.formats.tables import write_csv
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import editing
from tests.lab import needs_leases
from tests.studying import DAY, make_bank, practise
from tests.teaching import Course, edited, problems, tally, zipped


def log(course, name, *rows, header="learner,item,correct,choice"):
    (path := course.inbox / name).write_text("\n".join([header, *rows]), encoding="utf-8")
    return path


def test_an_lms_zip_is_read_whatever_its_files_are_called_and_however_nested(course):
    ada, ben, cy = (course.hand_in(name).read_bytes() for name in ("Ada", "Ben", "Cy"))
    members = {
        "Ada_17_assignsubmission_file/homework (1).txt": ada,
        "Ben_18/mine.zip": zipped({"deep/er/progress": ben}),
        "Cy_19/cy.eloprogress": cy,
        "Cy_19/the bank.elobank": course.bank.read_bytes(),
        "__MACOSX/Cy_19/._cy.eloprogress": b"\0\5",
    }
    (lms := course.root / "submissions.zip").write_bytes(zipped(members))
    results = course.results(lms)
    assert tally(results) == {"Ada": (2, 1), "Ben": (2, 1), "Cy": (2, 1)}
    assert results.rejected == []


def test_each_bad_file_is_listed_with_its_reason_and_stops_nothing_else(course):
    good = course.hand_in("Ada")
    edited(good, bank="other", bank_title="Geography", records=[]).rename(course.inbox / "other")
    bad = {
        "cut.eloprogress": (good.read_bytes()[:-20], "only part of it was copied"),
        "empty.eloprogress": (b"", "is empty"),
        "hollow.zip/a.eloprogress": (zipped({"a.eloprogress": b""}), "is empty"),
        "essay.docx": (zipped({"[Content_Types].xml": ""}), "not a progress file"),
        "film.mp4": (bytes(100_000), "not a progress file"),
        "broken.zip": (zipped({"a": "b"})[:30], "damaged or cut short"),
        "log.csv": (b"learner,item,correct\nx,elsewhere,1", "a log for another bank"),
    }
    for name, (content, _) in bad.items():
        (course.inbox / name.split("/")[0]).write_bytes(content)
    results = course.results(course.inbox, course.root / "gone")
    reasons = dict(results.rejected)
    assert tally(results) == {"Ada": (2, 1)}
    assert "another bank, “Geography”" in reasons.pop("inbox/other")
    assert "does not exist" in reasons.pop("gone")
    assert all(reason in reasons.pop(f"inbox/{name}") for name, (_, reason) in bad.items())
    assert reasons == {}


def test_a_learner_who_handed_in_only_the_bank_is_pointed_out(course):
    (folder := course.inbox / "Ben").mkdir()
    shutil.copy(course.bank, folder)
    (course.inbox / "lms.zip").write_bytes(zipped({"Cy/mine.elobank": course.bank.read_bytes()}))
    reasons = dict(course.results(course.inbox).rejected)
    assert list(reasons) == ["inbox/Ben/arithmetic.elobank", "inbox/lms.zip/Cy/mine.elobank"]
    assert all("holds nobody’s answers" in reason for reason in reasons.values())


@pytest.mark.parametrize("folder", ["", "week 1/"])
def test_a_bank_among_everyones_files_is_pointed_out_zipped_or_not(course, folder):
    files = {f"{name}_17.eloprogress": course.hand_in(name).read_bytes() for name in ("Ada", "Ben")}
    files |= {"Cy_18.elobank": course.bank.read_bytes(), "._Cy_18.elobank": b"\0\5"}
    (lms := course.root / "lms.zip").write_bytes(zipped({folder + n: f for n, f in files.items()}))
    shutil.unpack_archive(lms, course.root / "lms")
    results = course.results(lms, course.root / "lms")
    assert list(tally(results)) == ["Ada", "Ben"]
    assert set(dict(results.rejected)) == {
        f"{top}/{folder}Cy_18.elobank" for top in ("lms", "lms.zip")
    }


def test_a_bank_beside_the_one_other_hand_in_is_pointed_out(course):
    files = {"ada": course.hand_in("Ada").read_bytes(), "cy.elobank": course.bank.read_bytes()}
    (lms := course.root / "lms.zip").write_bytes(zipped(files))
    assert list(dict(course.results(lms).rejected)) == ["lms.zip/cy.elobank"]


def test_the_instructors_own_bank_may_lie_among_the_results(course):
    course.hand_in("Ada")
    course.classroom = Classroom(
        course.classroom.path, Path(shutil.copy(course.bank, course.inbox))
    )
    assert course.results(course.inbox).rejected == []


def test_a_file_that_is_still_being_written_is_passed_over(course):
    with replacing(course.inbox / "ada.eloprogress"):
        assert course.results(course.inbox).rejected == []


def test_a_roster_changed_since_it_was_read_under_another_drive_letter_holds(lab):
    classroom = Classroom.create(lab.root / "class.eloclass", lab.bank, "9B")
    for letter, roster in ("E", ["Adda | 1", "Ben | 2", "Cy | 3"]), ("F", ["Ada | 1", "Cy | 3"]):
        lab.path = lab.path.rename(lab.root / letter)
        lab.enrol(*roster)
        lab.lesson("1", 1)
        classroom.add([lab.path])
    results = classroom.results()
    assert (list(tally(results)), [one.name for one in results.missing]) == (["Ada"], ["Cy"])


def test_a_zipped_class_folder_brings_its_roster(lab):
    lab.lesson("Ada", 2)
    results = lab.results(Path(shutil.make_archive(lab.root / "home", "zip", lab.path.parent)))
    assert (tally(results), results.notices) == ({"Ada": (2, 2)}, [])
    assert [learner.name for learner in results.missing] == ["Ben", "Cy"]


def test_a_reports_answers_beside_the_files_that_they_came_from_count_once(course):
    ada = course.hand_in("Ada", "ABC")
    course.clock.now += 60.7
    table = course.root / "last week.csv"
    write_csv(table, sheets.answers(course.results(ada, course.hand_in("Ben"))))
    course.classroom = course.new_class()
    assert tally(course.results(table, ada)) == {"Ada": (3, 1), "Ben": (2, 1)}


def test_bad_files_of_one_name_are_told_apart_and_come_back_if_added_after_a_dismissal(course):
    files = [course.inbox / name / "progress.eloprogress" for name in ("Ada", "Ben")]
    for file in files:
        file.parent.mkdir()
        file.write_bytes(b"spoilt")
    course.classroom.dismiss(course.results(*files).notices)
    assert course.results().notices == []
    subjects = [notice.subject for notice in course.results(*files).notices]
    assert subjects == ["Ada/progress.eloprogress", "Ben/progress.eloprogress"]


def test_a_file_that_is_sent_again_whole_clears_its_complaint(course):
    path = course.hand_in("Ada")
    whole = path.read_bytes()
    path.write_bytes(whole[:50])
    assert problems(course.results(path)) == ["File not read"]
    path.write_bytes(whole)
    assert problems(course.results(path)) == []


def test_the_class_is_kept_and_next_weeks_file_adds_only_what_is_new(course):
    with course.practice("Ada") as practice:
        practise(practice, 3)
        first = course.export(practice)
        practise(practice, 2, right=False)
        second = course.export(practice)
    course.results(first)
    course.classroom = Classroom(course.classroom.path, course.bank)
    assert tally(course.results(second)) == {"Ada": (5, 3)}
    assert tally(course.results(first, second)) == {"Ada": (5, 3)}
    assert (course.collected.files, course.collected.repeats) == (2, 2)


@pytest.fixture(scope="module")
def pile(tmp_path_factory):
    """Overlapping files, namesakes, a forgery and overlapping logs; and the report of them all."""
    course = Course(tmp_path_factory.mktemp("pile"))
    for _ in range(2):
        with course.practice("Ada") as practice:
            for right in True, False:
                practise(practice, 4, right)
                course.export(practice)
        course.clock.now += DAY
    course.hand_in("Ben", "ABCA")
    honest = course.hand_in("Ben", "BBB")
    *records, last = read_progress(honest).records
    edited(honest, records=[*records, replace(last, chosen=last.shown[:1])])
    log(course, "week1.csv", "7,q1,1,1", "7,q2,0,2")
    log(course, "week2.csv", "7,q2,0,2", "7,q3,0,3", "8,q3,1,1")
    files = sorted(course.inbox.iterdir())
    return course, files, tables(course.results(*files))


def tables(results):
    makers = sheets.learners, sheets.mastery, sheets.questions, sheets.answers, sheets.notices
    return [repr(list(make(results))) for make in makers]


@settings(max_examples=12)
@given(data=st.data())
def test_the_order_and_repetition_of_files_change_nothing(pile, data):
    course, files, expected = pile
    repeats = data.draw(st.lists(st.sampled_from(files), max_size=4))
    order = data.draw(st.permutations(files + repeats))
    classroom = course.new_class()
    with classroom.all_or_nothing():
        for file in order:
            classroom.add([file])
    assert tables(classroom.results()) == expected


def test_a_file_that_was_edited_after_an_earlier_one_is_pointed_out(pile):
    assert "Files disagree" in problems(pile[0].classroom.results())


def test_overlapping_logs_count_each_row_once(pile):
    counts = tally(pile[0].classroom.results())
    assert (counts["7"], counts["8"]) == ((3, 1), (1, 1))


def test_logs_with_times_overlap_by_them(course):
    header = "learner,item,correct,time"
    one = log(course, "a.csv", "x,q1,1,100", "x,q1,1,200", header=header)
    other = log(course, "b.csv", "x,q1,1,200", "x,q1,1,300", header=header)
    assert tally(course.results(one, other)) == {"x": (3, 3)}


def test_a_logs_score_is_believed_only_where_it_names_no_choice(course):
    results = course.results(log(course, "a.csv", "x,q1,1,2", "x,q2,0,1", "x,q3,1,", "x,q4,1,9"))
    assert results.learners[0].rows["correct"].tolist() == [False, True, True]
    assert problems(results) == ["Answers not counted"]


@pytest.mark.parametrize("model", ["melo-plus", "melo", "elo", "mv-glicko"])
def test_a_learners_ratings_in_the_report_are_those_on_their_own_screen(course, model):
    course.hand_in("Somebody else", "BBBBBB")
    rng = np.random.default_rng(0)
    for laptop in "home", "library", "home":
        with course.practice("Ada", laptop, model=model) as practice:
            for file in sorted(course.inbox.glob("ada*")):
                practice.import_progress(file)
            practise(practice, 3)
            if laptop == "library":
                practice.start_afresh()
            practise(practice, 8, lambda _: rng.random() < 0.8)
            practice.export_progress(course.inbox / f"ada at {laptop}")
            last = course.clock.now
            screens = {None: practice.mastery()}
            course.clock.now += 20 * DAY
            screens[course.clock.now] = practice.mastery()
    classroom = Classroom(course.classroom.path, course.bank, model=model)
    classroom.add([course.inbox])
    for as_of, screen in screens.items():
        results = classroom.results(as_of=as_of)
        ada = results.learners[0]
        assert (ada.name, ada.answers, len(ada.rows), ada.last_active) == ("Ada", 19, 33, last)
        reported = [row[1:5] for row in sheets.mastery(results) if row[0] == "Ada"]
        assert reported == [
            [
                name,
                pytest.approx(own.level, abs=1e-8),
                pytest.approx(own.rating, abs=1e-8),
                own.answers,
            ]
            for name, own in screen.items()
        ]


def test_old_answers_follow_a_correction_but_not_a_change_of_meaning(course):
    file = course.hand_in("Ada", "BB")
    with Bank.open(course.bank, "write") as bank, editing(bank) as edit:
        for entry in bank.entries(["q0", "q1"]):
            options = tuple(o._replace(correct=o.id.endswith(".2")) for o in entry.question.options)
            question = replace(entry.question, options=options)
            edit.change_all([replace(entry, question=question)], new_meanings=["q1"])
    results = course.results(file)
    assert results.rows["correct"].tolist() == [True, False]
    assert results.stats.attempts[:2].tolist() == [1, 0]


def test_answers_to_a_question_that_the_bank_lacks_are_kept_until_it_has_it(course):
    file, whole = course.hand_in("Ada", "AAA"), course.bank.read_bytes()
    with Bank.open(course.bank) as bank:
        first = bank.questions()[:1]
    make_bank(course.bank, first)
    results = course.results(file)
    assert (tally(results), problems(results)) == ({"Ada": (1, 1)}, ["Answers not counted"])
    course.bank.write_bytes(whole)
    assert tally(course.results()) == {"Ada": (3, 3)}


def test_cancelling_leaves_the_class_as_it_was(course):
    course.hand_in("Ada"), course.hand_in("Ben")

    def cancel_late(step, share):
        if share > 0:
            raise CancelledError

    with pytest.raises(CancelledError):
        course.classroom.add([course.inbox], cancel_late)
    assert course.results().learners == []
    assert len(course.results(course.inbox).learners) == 2


@needs_leases
def test_a_folder_that_hangs_can_still_be_cancelled(lab):
    classroom = Classroom.create(lab.root / "c.eloclass", lab.bank, "")

    def cancel(step, share):
        raise CancelledError

    with lab.hanging(), pytest.raises(CancelledError):
        classroom.add([lab.path], cancel)
    assert classroom.results().missing == []


def test_a_class_refuses_a_bank_that_was_replaced_by_another(course):
    make_bank(course.bank, id="geography")
    with pytest.raises(BadFileError, match="replaced by another bank"):
        course.results()
