import sys
from dataclasses import replace

import pytest

from desktop_elo.authoring.importing import import_files
from desktop_elo.classroom.classes import Classes
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.classroom.fixing import plan_fix
from desktop_elo.classroom.publishing import as_it_is, calibrated, check_destination, publish
from desktop_elo.domain.errors import BadRequestError, CancelledError, SaveError
from desktop_elo.rating.models import MODELS
from desktop_elo.storage.bank import Bank
from tests.studying import make_bank, practise, question
from tests.teaching import Course, tally


def test_fixing_a_key_shows_who_is_affected_and_then_regrades_everyone(course):
    for name, picks in ("Ada", "AA"), ("Ben", "CA"), ("Cy", "BA"):
        course.hand_in(name, picks)
    (course.inbox / "log.csv").write_text("learner,item,correct,choice\nx,q0,0,3\ny,q0,1,\n")
    before = course.results(course.inbox)
    fix = plan_fix(before, 0, 0b100)
    changes = {one.learner.name: (one.gained, one.lost) for one in fix.affected}
    assert (changes, fix.untouched) == ({"Ada": (0, 1), "Ben": (1, 0), "x": (1, 0)}, 1)
    assert tally(course.results()) == tally(before)
    course.classroom.fix_key(fix)
    after = course.results()
    assert tally(after) == {"Ada": (2, 1), "Ben": (2, 2), "Cy": (2, 1), "x": (1, 1), "y": (1, 1)}
    course.classroom.fix_key(plan_fix(after, 0, 0b001))
    assert tally(course.results()) == tally(before)


def test_a_fix_that_was_planned_before_another_edit_is_refused(course):
    results = course.results(course.hand_in("Ada"))
    course.classroom.fix_key(plan_fix(results, 0, 0b10))
    with pytest.raises(BadRequestError, match="edited elsewhere"):
        course.classroom.fix_key(plan_fix(results, 0, 0b100))


def test_a_fixed_key_survives_importing_the_old_sheet_again(tmp_path):
    sheet, bank = tmp_path / "sheet.csv", tmp_path / "bank.elobank"
    sheet.write_text("id,question,A,B,answer\n1,Two and two?,Five,Four,A\n")
    import_files([sheet], bank)
    classroom = Classroom.create(tmp_path / "class", bank, "")
    classroom.fix_key(plan_fix(classroom.results(), 0, 0b10))
    sheet.write_text(sheet.read_text() + "2,One and one?,Two,Three,A\n")
    import_files([sheet], bank)
    with Bank.open(bank) as opened:
        assert [option.correct for option in opened.questions()[0].options] == [False, True]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("published"))
    with course.practice("Ada Lovelace") as practice:
        practice.answer([practice.ask("q0").question.options[2].id])
        practise(practice, 9)
        course.export(practice)
    results = course.results(course.simulate())
    assert results.suspects == [0]
    course.classroom.fix_key(plan_fix(results, 0, int(results.stats.suggested[0])))
    publication = calibrated(course.results())
    publish(publication, new := course.root / "new.elobank")
    return course, publication, new


def test_the_calibration_predicts_better_for_learners_that_it_was_not_fitted_on(published):
    gain = published[1].gain
    assert (gain.learners, gain.answers) == (41, 1210)
    assert gain.after.auc > gain.before.auc + 0.03
    assert gain.after.log_loss < gain.before.log_loss


def test_a_learner_who_opens_the_new_revision_keeps_their_history_and_is_told_what_changed(
    published,
):
    course, _, new = published
    with course.practice("Ada Lovelace", bank=new) as practice:
        assert (practice.answer_count, practice.ratings.log.correct[0]) == (10, True)
        assert practice.info.news.startswith("The key of 1 question was corrected")
        assert set(practice.info.class_average) == {"Sums", "Fractions", "Angles"}
        screen = [own.rating for own in practice.mastery().values()]
    results = Classroom(course.classroom.path, new).results()
    assert results.standing.rating[0].tolist() == pytest.approx(screen)


def test_the_new_revision_is_calibrated_for_every_model_and_names_nobody(published):
    course, publication, new = published
    with Bank.open(new) as bank:
        assert [each.model for each in bank.calibrations()] == sorted(MODELS)
        assert bank.info().revision == publication.results.syllabus.info.revision + 1
    content = new.read_bytes()
    for learner in publication.results.learners:
        assert learner.name.encode() not in content
        assert learner.id.encode() not in content
    with Bank.open(course.bank) as bank:
        assert bank.calibrations() == []


def test_a_concept_gets_a_class_average_only_from_five_learners_up(course):
    for number in range(5):
        course.hand_in(f"Learner {number}", "AB" if number else "A")
    assert list(calibrated(course.results(course.inbox)).class_average) == ["Sums"]


def test_a_correction_is_news_once_and_publishing_it_twice_is_one_revision(course):
    course.classroom.fix_key(plan_fix(course.results(course.hand_in("Ada")), 0, 0b10))
    handed = []
    first = course.classroom.publish(as_it_is(course.results()), handed.append)
    again = as_it_is(course.results())
    assert ("1 question was corrected" in first.news, again.corrected) == (True, [])
    assert course.classroom.publish(again, handed.append) == first
    assert handed == [course.bank] * 2


def test_a_calibration_of_a_bank_that_has_since_been_edited_is_refused(course):
    results = course.results(course.hand_in("Ada"))
    course.classroom.fix_key(plan_fix(results, 0, 0b10))
    with pytest.raises(BadRequestError, match="edited meanwhile"):
        publish(as_it_is(results), course.root / "new.elobank")


def test_replacing_a_calibration_from_more_answers_is_cautioned(published):
    course, publication, new = published
    results = Classroom(course.classroom.path, new).results()
    smaller = {"melo-plus": replace(publication.calibration, answers=10)}
    cautions = replace(publication, results=results, calibrations=smaller).cautions
    assert any("more answers (1,210)" in caution for caution in cautions)


def test_a_new_revision_never_overwrites_another_bank_or_a_learners_file(course):
    for other in make_bank(course.root / "other.elobank", id="other"), course.hand_in("Ada"):
        with pytest.raises(BadRequestError, match="not a revision of this bank"):
            check_destination(course.bank, other)


@pytest.mark.skipif(sys.platform == "win32", reason="there the name is refused only on writing")
def test_a_destination_that_the_system_refuses_gets_a_message(course):
    with pytest.raises(SaveError):
        check_destination(course.bank, course.root / ("x" * 300))


def test_the_demo_has_a_wrong_key_to_find_and_leaves_the_bank_and_real_classes_alone(tmp_path):
    bank = make_bank(tmp_path / "b.elobank", [question(n) for n in range(12)])
    before, classes = bank.read_bytes(), Classes(bank, tmp_path / "data")
    real, demo = classes.latest(), classes.demo()
    results = demo.results()
    assert (results.is_simulated, results.suspects, len(results.missing)) == (True, [0], 2)
    demo.fix_key(plan_fix(results, 0, 0b1))
    assert (bank.read_bytes(), classes.latest().path) == (before, real.path)


def test_a_demo_that_is_cancelled_leaves_nothing(course):
    def cancel(step, share):
        raise CancelledError

    classes = Classes(course.bank, course.root / "data")
    with pytest.raises(CancelledError):
        classes.demo(cancel)
    assert classes.listed() == []


def test_a_damaged_class_store_is_reported_and_left_as_it_is(course):
    classes = Classes(course.bank, course.root / "data")
    damaged = classes.latest().path
    damaged.write_bytes(b"spoilt" * 100)
    assert classes.latest().path != damaged
    assert "add the learners’ files to it again" in str(classes.unreadable[0])
    assert damaged.read_bytes() == b"spoilt" * 100
