import subprocess
import sys
from dataclasses import replace

import pytest

from desktop_elo import BadFileError, BadRequestError, open_practice
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import editing
from tests.studying import Clock, choice, make_bank, practise, question


@pytest.fixture
def bank(tmp_path):
    return make_bank(tmp_path / "bank.elobank")


@pytest.fixture
def opened(bank, tmp_path):
    def opened(learner="Ada", folder="data", path=bank, **options):
        return open_practice(path, learner, tmp_path / folder, **{"clock": Clock(), **options})

    return opened


def test_the_papers_model_gives_the_worked_example(opened, tmp_path):
    two = make_bank(tmp_path / "two.elobank", [question(1, "Keys", "Joins")])
    with opened(path=two, model="melo") as practice:
        card = practice.next_question()
        assert card.probability == pytest.approx(0.625)
        assert practice.answer(choice(card.options)).correct
        assert [m.rating for m in practice.mastery().values()] == pytest.approx([0.3375] * 2)


@pytest.mark.parametrize("answers", [12, 230])
def test_reopening_resumes_with_the_same_ratings(opened, answers):
    with opened(seed=1) as practice:
        practise(practice, answers, right=lambda card: card.question_id[-1] in "13579")
        before = practice.mastery()
    with opened() as practice:
        assert practice.answer_count == answers
        for name, mastery in practice.mastery().items():
            assert mastery.rating == pytest.approx(before[name].rating)
            assert mastery.answers == before[name].answers


def test_a_fixed_key_regrades_old_answers_even_with_a_cache(opened, bank):
    with opened(seed=1) as practice:
        for _ in range(210):
            practice.answer(choice(practice.ask("q0").options))
        assert not len(practice.mistakes())
    with Bank.open(bank, "write") as writable, editing(writable) as edit:
        (entry,) = writable.entries(["q0"])
        edit.change_all([replace(entry, question=question(0, "Sums", right=(1,)))])
    with opened() as practice:
        assert practice.mistakes().tolist() == [0]
        assert practice.mastery()["Sums"].level < 0.3


def test_learners_on_one_computer_do_not_move_each_other(opened):
    with opened("Ada") as ada, opened("Grace") as grace:
        untouched = grace.mastery()
        practise(ada, 9)
    with opened(" grace ") as grace:
        assert (grace.answer_count, grace.mastery()) == (0, untouched)


def test_a_skip_records_nothing_and_brings_another_question(opened):
    with opened(seed=2) as practice:
        seen = {practice.next_question().question_id for _ in range(10)}
        assert (len(seen), practice.answer_count) == (10, 0)


def test_not_knowing_is_a_wrong_answer(opened):
    with opened() as practice:
        card = practice.next_question()
        feedback = practice.answer([])
        change = feedback.changes[card.concepts[0]]
        assert not feedback.correct
        assert change.after.level < change.before.level
        assert list(feedback.right) == choice(card.options)


def test_a_multiple_question_is_all_or_nothing(opened, tmp_path):
    path = make_bank(tmp_path / "m.elobank", [question(1, right=(0, 2), kind="multiple")])
    with opened(path=path) as practice:
        verdicts = []
        for chosen in ["q1.1"], ["q1.1", "q1.2", "q1.3"], ["q1.3", "q1.1"]:
            assert practice.ask("q1").guess == pytest.approx(1 / 15)
            verdicts.append(practice.answer(chosen).correct)
        assert verdicts == [False, False, True]


def test_a_hint_is_remembered_across_a_skip_and_proves_nothing(opened, tmp_path):
    path = make_bank(tmp_path / "h.elobank", [question(1, hint="Think.")])
    with opened(path=path) as practice:
        practice.next_question()
        assert practice.hint() == "Think."
        assert practice.answer(choice(practice.next_question().options)).hinted
        assert practice.mastery()["Sums"].proven == 0


def test_options_are_shuffled_but_a_pinned_one_stays_last(opened, tmp_path):
    plain = question(1)
    last = plain.options[-1]._replace(text="None of the above", pinned=True)
    path = make_bank(tmp_path / "p.elobank", [replace(plain, options=(*plain.options[:3], last))])
    with opened(path=path, seed=0) as practice:
        orders = {practice.ask("q1").options for _ in range(40)}
    assert len(orders) == 6
    assert {order[-1] for order in orders} == {last}


@pytest.mark.parametrize(
    ("chosen", "message"),
    [(["nope"], "no option"), (["q0.1", "q0.2"], "takes one option"), ("q0.1", "as a list")],
)
def test_a_bad_choice_is_refused_and_the_question_stays_open(opened, chosen, message):
    with opened() as practice:
        practice.ask("q0")
        with pytest.raises(BadRequestError, match=message):
            practice.answer(chosen)
        assert practice.answer(["q0.1"]).correct
        with pytest.raises(BadRequestError, match="No question is waiting"):
            practice.answer(["q0.1"])
        assert practice.answer_count == 1


def test_mistakes_run_out_once_each_is_put_right(opened):
    with opened(seed=3) as practice:
        practise(practice, 3, right=False)
        practise(practice, 2)
    with opened(mode="mistakes") as practice:
        practise(practice, 3)
        assert practice.next_question() is None


def test_unseen_questions_each_come_once(opened):
    with opened(mode="unseen") as practice:
        practise(practice, 36, right=False)
        assert practice.next_question() is None
        assert len(practice.mistakes()) == 36


def test_bookmarks_are_kept_and_can_be_taken_back(opened):
    with opened() as practice:
        for question_id in "q1", "q2":
            practice.bookmark(question_id)
        practice.bookmark("q1", False)
    with opened(mode="bookmarks") as practice:
        assert practice.next_question().question_id == "q2"
        assert not practice.is_bookmarked("q1")


def test_chosen_concepts_are_all_that_is_asked(opened):
    with opened(mode="concepts", concepts=["Angles"]) as practice:
        practise(practice, 15)
        assert [m.answers for m in practice.mastery().values()] == [0, 0, 15]
        with pytest.raises(BadRequestError, match="no concept called “Ratios”"):
            practice.set_mode("concepts", ["Ratios"])


def test_a_fresh_start_keeps_the_old_answers_recoverable(opened):
    with opened() as practice:
        practise(practice, 6)
        practice.start_afresh()
        practise(practice, 1)
        assert practice.answer_count == 1
    with opened() as practice:
        practice.undo_fresh_start()
        assert (practice.answer_count, practice.has_fresh_start) == (7, False)


def test_progress_travels_to_another_computer_and_counts_once(opened, tmp_path):
    file = tmp_path / "ada.eloprogress"
    with opened(seed=1) as laptop:
        practise(laptop, 8)
        laptop.export_progress(file)
        expected = laptop.mastery()
    with opened(folder="lab") as lab:
        assert [lab.import_progress(file), lab.import_progress(file)] == [8, 0]
        for name, mastery in lab.mastery().items():
            assert mastery.rating == pytest.approx(expected[name].rating)


def test_someone_elses_or_another_banks_progress_is_refused(opened, tmp_path):
    file = tmp_path / "ada.eloprogress"
    with opened() as ada:
        practise(ada, 2)
        ada.export_progress(file)
    with opened("Grace") as grace, pytest.raises(BadFileError, match="belongs to Ada"):
        grace.import_progress(file)
    other = make_bank(tmp_path / "other.elobank", id="other")
    with opened(path=other) as ada, pytest.raises(BadFileError, match="another bank, “Arithmetic”"):
        ada.import_progress(file)


def test_an_export_cannot_overwrite_the_bank(opened, bank):
    with opened() as practice, pytest.raises(BadRequestError, match="in use"):
        practice.export_progress(bank)


def test_the_summary_tells_what_moved_and_what_to_read_again(opened):
    with opened() as practice:
        for question_id, right in ("q0", True), ("q1", False), ("q4", False), ("q4", True):
            practice.answer(choice(practice.ask(question_id).options, right))
        summary = practice.summary()
        assert (summary.answers, summary.right) == (4, 2)
        assert list(summary.moved) == ["Sums", "Fractions"]
        assert [answer.question for answer in summary.mistakes] == ["q1"]
        assert summary.next_concepts == ["Fractions", "Sums", "Angles"]
        assert practice.summary().answers == 0


def test_practising_from_python_loads_no_qt_and_leaves_the_bank_alone(bank, tmp_path):
    before = bank.read_bytes()
    script = (
        "import sys, desktop_elo\n"
        "with desktop_elo.open_practice(sys.argv[1], learner='Ada', data_dir=sys.argv[2]) as p:\n"
        "    p.answer([p.next_question().options[0].id])\n"
        "    print(p.answer_count, 'PySide6' in sys.modules)"
    )
    command = [sys.executable, "-c", script, bank, tmp_path / "data"]
    assert subprocess.check_output(command, text=True).split() == ["1", "False"]
    assert bank.read_bytes() == before


def test_a_closed_practice_says_so_whatever_is_asked_of_it(opened):
    with opened() as practice:
        asked = practice.next_question().question_id
    acts = practice.next_question, lambda: practice.start_exam(3), lambda: practice.bookmark(asked)
    for act in (*acts, lambda: practice.set_goal(per_day=5)):
        with pytest.raises(BadRequestError, match="has been closed"):
            act()


def test_one_concept_can_be_chosen_without_a_list(opened):
    with opened() as practice:
        name = next(iter(practice.mastery()))
        practice.set_mode("concepts", name)
        assert name in practice.next_question().concepts


def test_practising_loads_no_library_that_only_authors_and_instructors_need(bank, tmp_path):
    script = (
        "import sys, desktop_elo\n"
        "with desktop_elo.open_practice(sys.argv[1], 'Ada', sys.argv[2]) as practice:\n"
        "    practice.answer([practice.next_question().options[0].id])\n"
        "print(*{'sqlmodel', 'lxml', 'chardet', 'PySide6'} & set(sys.modules), end='.')"
    )
    command = sys.executable, "-c", script, bank, tmp_path / "data"
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"."
