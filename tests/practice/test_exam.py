import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from desktop_elo import BadRequestError, SaveError, open_practice
from tests.studying import Clock, choice, make_bank, question


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(tmp_path, clock):
    names = ["Large"] * 6 + ["Middling"] * 3 + ["Small"]
    bank = make_bank(tmp_path / "b.elobank", [question(n, names[n % 10]) for n in range(100)])
    return lambda seed=0: open_practice(bank, "Ada", tmp_path / "data", seed=seed, clock=clock)


def choose(exam, place, right=True):
    exam.choose(place, choice(exam.question(place)[1], right))


@pytest.mark.parametrize("seed", range(5))
def test_concepts_come_in_proportion_and_no_question_twice(opened, seed):
    with opened(seed) as practice:
        exam = practice.start_exam(20)
        questions = [exam.question(place)[0] for place in range(20)]
    assert len({own.id for own in questions}) == 20
    assert Counter(own.concepts[0] for own in questions) == {"Large": 12, "Middling": 6, "Small": 2}


def test_choices_become_answers_only_on_submission_and_only_the_last(opened):
    with opened() as practice:
        exam = practice.start_exam(5)
        for place, right in (0, False), (1, False), (0, True), (3, True):
            choose(exam, place, right)
        assert practice.answer_count == 0
        result = exam.submit()
        assert [marked.correct for marked in result.questions] == [True, False, False, True, False]
        assert (result.right, practice.answer_count, len(practice.mistakes())) == (2, 3, 1)
        assert result.predicted.low < result.predicted.expected < result.predicted.high
        live = practice.mastery()
    with opened() as practice:
        assert practice.resume_exam() is None
        assert [m.rating for m in practice.mastery().values()] == pytest.approx(
            [m.rating for m in live.values()]
        )


def test_an_interrupted_exam_resumes_with_its_choices_order_and_time(opened, clock):
    with opened() as practice:
        exam = practice.start_exam(6, minutes=10)
        clock.now += 90
        choose(exam, 0)
        exam.flag(2, True)
        exam.go_to(4)
        shown = [exam.question(place) for place in range(6)]
    clock.now += 50_000
    with opened(seed=9) as practice:
        exam = practice.resume_exam()
        assert [exam.question(place) for place in range(6)] == shown
        assert (exam.place, exam.seconds_left(), exam.items[2].flagged) == (4, 510, True)
        assert exam.submit().right == 1


def test_two_copies_of_the_app_share_an_exam_and_submit_it_once(opened):
    with opened() as one, opened() as other:
        exam = one.start_exam(3)
        choose(exam, 0)
        copy = other.resume_exam()
        choose(copy, 1)
        exam.save()
        assert exam.submit().right == 2
        for attempt in copy.submit, copy.save, copy.discard, exam.submit:
            with pytest.raises(BadRequestError, match="already been submitted"):
                attempt()
    with opened() as practice:
        assert (practice.answer_count, practice.resume_exam()) == (2, None)
        assert [(own.right, own.questions) for own in practice.exams()] == [(2, 3)]


def test_a_submission_that_could_not_be_saved_can_be_repeated_and_is_listed_once(opened):
    with opened() as practice:
        exam, database = practice.start_exam(3), practice.learners.store.database
        choose(exam, 0)
        with database.reading() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        with closing(sqlite3.connect(database.path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM record")
            with pytest.raises(SaveError):
                exam.submit()
        assert (exam.submit().right, practice.answer_count, len(practice.exams())) == (1, 1, 1)


def test_no_choice_is_taken_after_the_time_limit(opened, clock):
    with opened() as practice:
        exam = practice.start_exam(3, minutes=1)
        choose(exam, 0)
        clock.now += 61
        with pytest.raises(BadRequestError, match="time is up"):
            choose(exam, 1)
        assert exam.submit().right == 1


def test_a_clock_that_jumps_years_costs_minutes_at_most(opened, clock):
    with opened() as practice:
        exam = practice.start_exam(3, minutes=30)
        for year in 2099, 2001:
            clock.now = Clock(year).now
            assert exam.seconds_left() == 25 * 60


def test_a_discarded_exam_leaves_nothing_and_makes_way_for_another(opened):
    with opened() as practice:
        exam = practice.start_exam(3)
        choose(exam, 0)
        with pytest.raises(BadRequestError, match="under way"):
            practice.start_exam(3)
        exam.discard()
        assert (len(practice.start_exam(4).items), practice.answer_count) == (4, 0)


@pytest.mark.parametrize(
    ("length", "minutes"), [(0, None), (2.5, None), (101, None), (5, 0), (5, 10_000)]
)
def test_an_impossible_exam_is_refused(opened, length, minutes):
    with opened() as practice, pytest.raises(BadRequestError, match=r"1 to 100|time limit"):
        practice.start_exam(length, minutes)
