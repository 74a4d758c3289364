import shutil

from desktop_elo import open_practice
from desktop_elo.classroom.class_folders import make_folder
from desktop_elo.domain.roster import Enrolled
from desktop_elo.practice.leftovers import Leftovers
from tests.lab import eventually, needs_leases
from tests.studying import choice, practise


def leave_work_behind(lab, answers):
    practice = lab.sign_in("Ada")
    with lab.unplugged(), practice:
        practise(practice, answers)
    assert lab.left_on()


def leave_an_exam_behind(lab):
    practice = lab.sign_in("Ada")
    exam = practice.start_exam(3)
    assert practice.delivery.wait()
    with lab.unplugged(), practice:
        exam.choose(1, choice(exam.question(1)[1]))


def test_an_answer_reaches_the_folder_with_no_further_step(lab):
    with lab.sign_in("Ada") as practice:
        practise(practice, 1)
        eventually(lab.delivered)
        eventually(lambda: practice.delivery.status().is_safe)


def test_practice_goes_on_without_the_folder_and_catches_up_by_itself(lab):
    with lab.sign_in("Ada") as practice:
        with lab.unplugged():
            practise(practice, 3)
            assert "cannot be reached" in eventually(lambda: practice.delivery.status().problem)
            assert practice.delivery.status().answers == 3
            assert not lab.path.exists()
        eventually(lambda: practice.delivery.status().is_safe)
        assert (len(lab.delivered()), practice.delivery.status().problem) == (3, "")


@needs_leases
def test_a_hanging_folder_holds_up_neither_practice_nor_closing(lab):
    practice = lab.sign_in("Ada")
    assert practice.delivery.wait()
    with lab.hanging():
        practise(practice, 3)
        assert "not responding" in eventually(lambda: practice.delivery.status().problem)
        practice.close()
        assert lab.folder.progress_files() == []
    assert lab.lesson("Ada", 1) == 4
    assert (lab.counts(), lab.left_on()) == ({"Ada": 4}, [])


def test_work_left_behind_follows_whoever_signs_in_next(lab):
    leave_work_behind(lab, 3)
    lab.lesson("Ben", 0)
    assert (lab.counts(), lab.left_on()) == ({"Ada": 3}, [])


def test_work_left_behind_finds_the_folder_under_a_new_drive_letter(lab):
    leave_work_behind(lab, 3)
    lab.path = lab.path.rename(lab.root / "F")
    lab.lesson("Ben", 0)
    assert lab.counts() == {"Ada": 3}


def test_work_left_behind_goes_to_its_own_class_when_another_has_the_lab(lab):
    leave_work_behind(lab, 3)
    other = make_folder(lab.bank, [Enrolled("Ada")], lab.root / "10A").folder
    with open_practice(other.path, "Ada", lab.root / "pc") as practice:
        assert practice.answer_count == 0
    assert (lab.counts(), other.progress_files()) == ({"Ada": 3}, [])


def test_work_left_behind_stays_while_its_folder_is_away(lab):
    leave_work_behind(lab, 3)
    with lab.unplugged():
        Leftovers(lab.root / "pc").close()
    Leftovers(lab.root / "pc").close()
    assert (lab.counts(), lab.left_on()) == ({"Ada": 3}, [])


def test_an_exam_left_behind_resumes_with_its_latest_choices(lab):
    leave_an_exam_behind(lab)
    with lab.sign_in("Ada") as practice:
        assert practice.resume_exam().items[1].chosen


def test_an_exam_left_behind_does_not_come_back_once_it_is_submitted_elsewhere(lab):
    leave_an_exam_behind(lab)
    with lab.sign_in("Ada", "pc2") as practice:
        practice.resume_exam().submit()
    with lab.sign_in("Ada") as practice:
        assert practice.resume_exam() is None
        assert practice.start_exam(2).submit().right == 0


def test_an_exam_submitted_on_two_pcs_counts_once_for_pupil_and_teacher(lab):
    with lab.sign_in("Ada") as practice:
        exam = practice.start_exam(3)
        exam.choose(0, choice(exam.question(0)[1]))
        assert practice.delivery.wait()
        with lab.sign_in("Ada", "pc2") as other:
            copy = other.resume_exam()
            copy.choose(1, choice(copy.question(1)[1]))
            copy.submit()
        exam.submit()
    assert (lab.lesson("Ada", 0), lab.counts()) == (2, {"Ada": 2})


def test_another_class_in_the_same_drive_is_given_nothing(lab):
    with lab.sign_in("Ada") as practice, lab.unplugged():
        other = make_folder(lab.bank, [Enrolled("Ada")], lab.path).folder
        practise(practice, 2)
        assert not practice.delivery.wait()
        assert other.progress_files() == []
        shutil.rmtree(other.path)
    assert lab.counts() == {"Ada": 2}


def test_a_file_deleted_during_the_lesson_is_written_again_before_the_pc_is_cleared(lab):
    with lab.sign_in("Ada") as practice:
        practise(practice, 3)
        assert practice.delivery.wait()
        shutil.rmtree(lab.path / "pupils")
    assert (lab.counts(), lab.left_on()) == ({"Ada": 3}, [])


def test_a_very_long_run_goes_on_in_a_second_file(lab):
    with lab.sign_in("Ada") as practice:
        with practice.learners.store.database.writing():
            for _ in range(2000):
                practice.bookmark("q1")
        assert practice.delivery.wait()
        practise(practice, 2)
    assert (len(lab.folder.progress_files()), lab.lesson("Ada", 0)) == (2, 2)
