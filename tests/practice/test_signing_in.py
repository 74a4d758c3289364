import shutil

import pytest

from desktop_elo import BadFileError, BadRequestError, open_practice
from desktop_elo.classroom.class_folders import publish_to
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.domain.records import Sitting
from desktop_elo.practice.learners import STORE_NAME
from tests.lab import eventually
from tests.studying import Clock, choice, practise


def test_a_pupil_continues_on_another_pc_with_the_same_ratings(lab):
    clock = Clock()
    with lab.sign_in("Ada", "pc1", clock=clock) as practice:
        practise(practice, 12, lambda card: "Sums" in card.concepts)
        practice.bookmark("q3")
        before = practice.mastery()
    with lab.sign_in(" ada ", "pc2", clock=clock) as practice:
        assert practice.profile.name == "Ada"
        assert (practice.mastery(), practice.bookmarks()) == (before, ["q3"])


def test_signing_out_leaves_nothing_on_the_pc_and_the_next_pupil_starts_clean(lab):
    lab.lesson("Ada", 4)
    assert lab.left_on() == []
    assert lab.lesson("Ben", 1) == 1
    assert lab.counts() == {"Ada": 4, "Ben": 1}


def test_each_run_writes_one_file_and_one_without_answers_writes_none(lab):
    for answers in 3, 0, 2:
        lab.lesson("Ada", answers)
    assert len(lab.folder.progress_files()) == 2


def test_the_folder_holds_no_path_and_works_from_another_place(lab):
    lab.lesson("Ada", 2)
    for file in filter(lambda path: path.is_file(), lab.path.rglob("*")):
        assert lab.root.name.encode() not in file.read_bytes()
    lab.path = lab.path.rename(lab.root / "another drive")
    assert lab.lesson("Ada", 1) == 3


@pytest.mark.parametrize("part", ["class.json", "banks/*"])
def test_opening_a_file_inside_the_folder_still_delivers_to_it(lab, part):
    with open_practice(next(lab.path.glob(part)), "Ada", lab.root / "pc") as practice:
        practise(practice, 2)
    assert lab.counts() == {"Ada": 2}


def test_a_name_that_is_not_on_the_roster_is_refused(lab):
    with pytest.raises(BadRequestError, match="not on this class’s roster"):
        lab.sign_in("Adda")
    assert lab.left_on() == []


def test_namesakes_sign_in_by_id_and_stay_apart(lab):
    lab.enrol("Sam | 4", "Sam | 5")
    with pytest.raises(BadRequestError, match=r"“Sam \(4\)” or “Sam \(5\)”"):
        lab.sign_in("Sam")
    assert [lab.lesson(who, 2) for who in ("Sam (4)", "5", lab.folder.roster[0])] == [2, 2, 4]


def test_a_name_corrected_on_the_roster_keeps_its_work(lab):
    lab.enrol("Adda | 1")
    lab.lesson("Adda", 2)
    lab.enrol("Ada | 1")
    with lab.sign_in("Ada") as practice:
        assert (practice.profile.name, practice.answer_count) == ("Ada", 2)


def test_a_new_revision_is_announced_and_comes_at_the_next_sign_in(lab):
    with lab.sign_in("Ada") as practice:
        assert not practice.delivery.status().has_newer_bank
        lab.revise(title="Arithmetic 2")
        publish_to(lab.folder, lab.bank)
        practise(practice, 2)
        eventually(lambda: practice.delivery.status().has_newer_bank)
        assert practice.info.title == "Arithmetic"
    with lab.sign_in("Ada") as practice:
        assert (practice.info.title, practice.answer_count) == ("Arithmetic 2", 2)


def test_an_unfinished_exam_follows_the_pupil_until_it_is_submitted(lab):
    with lab.sign_in("Ada", "pc1") as practice:
        exam = practice.start_exam(3)
        exam.choose(0, choice(exam.question(0)[1]))
    assert lab.left_on("pc1") == []
    with lab.sign_in("Ada", "pc2") as practice:
        practice.resume_exam().submit()
    with lab.sign_in("Ada", "pc1") as practice:
        assert (practice.resume_exam(), practice.answer_count) == (None, 1)


def test_work_from_home_reaches_the_folder(lab):
    file = lab.root / "home.eloprogress"
    with open_practice(lab.bank, "Ada", lab.root / "home") as practice:
        practise(practice, 5)
        practice.export_progress(file)
    with lab.sign_in("Ada") as practice:
        assert practice.import_progress(file) == 5
    assert lab.lesson("Ada", 1, "pc2") == 6
    assert lab.counts() == {"Ada": 6}


@pytest.fixture
def teacher(lab):
    lab.lesson("Ada", 2)
    lab.lesson("Ada", 5)  # This was really Ben.
    classroom = Classroom.create(lab.root / "class.eloclass", lab.bank, "9B")
    classroom.add([lab.path])
    return classroom


def hand_out(lab, teacher):
    assert lab.folder.add_corrections(teacher.results().outline)
    assert not lab.folder.add_corrections(teacher.results().outline)


def move_to_ben(lab, teacher):
    sittings = [r for r in teacher.results().outline if isinstance(r, Sitting) and r.bank]
    teacher.move(max(sittings, key=lambda sitting: sitting.number), lab.id_of("Ben"))
    hand_out(lab, teacher)


def test_a_moved_sitting_leaves_one_pupil_and_reaches_the_other(lab, teacher):
    move_to_ben(lab, teacher)
    assert (lab.lesson("Ada", 0), lab.lesson("Ben", 1), lab.lesson("Cy", 0)) == (2, 6, 0)
    assert lab.counts() == {"Ada": 2, "Ben": 6}
    assert not [notice for notice in lab.results().notices if notice.learners]
    teacher.undo(teacher.results().corrections[0])
    hand_out(lab, teacher)
    assert (lab.lesson("Ada", 0), lab.lesson("Ben", 0)) == (7, 1)


@pytest.mark.parametrize(("name", "answers"), [("Ada", 2), ("Ben", 5)])
def test_a_move_holds_in_the_file_that_a_pupil_takes_home(lab, teacher, name, answers):
    move_to_ben(lab, teacher)
    with lab.sign_in(name) as practice:
        practice.export_progress(lab.root / "out.eloprogress")
    with open_practice(lab.bank, name, lab.root / "home") as practice:
        assert practice.import_progress(lab.root / "out.eloprogress") == answers
        assert [profile.name for profile in practice.learners.profiles()] == [name]


def test_a_move_holds_when_the_store_at_home_is_restored(lab, teacher):
    move_to_ben(lab, teacher)
    with lab.sign_in("Ben") as practice:
        practice.export_progress(lab.root / "out.eloprogress")
    with open_practice(lab.bank, "Ben", lab.root / "home") as practice:
        practice.import_progress(lab.root / "out.eloprogress")
    (lab.root / "home" / STORE_NAME).unlink()
    with open_practice(lab.bank, "Ben", lab.root / "home") as practice:
        assert practice.answer_count == 5


def test_work_left_behind_is_delivered_though_its_sitting_was_moved_meanwhile(lab, teacher):
    practice = lab.sign_in("Ada")
    practise(practice, 1)
    assert practice.delivery.wait()
    with lab.unplugged(), practice:
        practise(practice, 3)
    teacher.add([lab.path])
    move_to_ben(lab, teacher)
    lab.lesson("Cy", 0)
    assert (lab.counts(), lab.lesson("Ben", 0), lab.left_on()) == ({"Ada": 7, "Ben": 4}, 4, [])


def test_joined_pupils_share_their_work_until_the_join_is_undone(lab, teacher):
    teacher.join(lab.id_of("Ben"), lab.id_of("Ada"))
    hand_out(lab, teacher)
    assert (lab.lesson("Ada", 1), lab.lesson("Ben", 1)) == (8, 9)
    teacher.undo(teacher.results().corrections[0])
    hand_out(lab, teacher)
    assert (lab.lesson("Ada", 0), lab.lesson("Ben", 0)) == (8, 1)
    assert lab.counts() == {"Ada": 8, "Ben": 1}


def test_a_folder_without_a_whole_bank_says_to_make_it_again(lab):
    shutil.rmtree(lab.path / "banks")
    with pytest.raises(BadFileError, match="make the class folder again"):
        lab.sign_in("Ada")
    assert lab.left_on() == []
    lab.enrol("Ada")
    assert lab.lesson("Ada", 1) == 1
