from dataclasses import replace

import pytest

from desktop_elo.authoring import operations
from desktop_elo.authoring.editor import Editor
from desktop_elo.authoring.exporting import export_questions
from desktop_elo.authoring.importing import import_files
from desktop_elo.authoring.incoming import NEW_SOURCE
from tests.authoring.banks import (
    CAPITAL,
    DESERT,
    OCEAN,
    PEAK,
    RIVER,
    ROWS,
    SUM,
    Course,
    Row,
    keyed,
    question,
)


def numbered(rows):
    return [row.but(id=str(number)) for number, row in enumerate(rows, 1)]


def test_the_same_file_again_changes_nothing(course):
    before = course.bank.read_bytes()
    assert course.load(ROWS).summary() == "4 unchanged"
    assert course.bank.read_bytes() == before


def test_the_same_file_gives_the_same_ids_on_another_computer(course, tmp_path_factory):
    other = Course(tmp_path_factory.mktemp("other"))
    assert other.load(ROWS).info.id == course.load(ROWS).info.id
    assert other.questions() == course.questions()


def test_sorting_the_rows_does_not_respell_a_concept(course):
    rows = [row.but(concepts=name) for row, name in zip(ROWS, ["maps", "Maps"] * 2, strict=True)]
    course.load(rows)
    assert course.load(rows[::-1]).summary() == "4 unchanged"
    assert {asked.concepts for asked in course.questions()} == {("Maps",)}


def test_a_fixed_key_regrades_old_answers(course):
    sydney, canberra = course.pick(CAPITAL, "Sydney"), course.pick(CAPITAL, "Canberra")
    plan = course.load([CAPITAL.but(right="Sydney"), *ROWS[1:]])
    assert plan.summary() == "1 corrected, 3 unchanged"
    assert (course.grade(sydney), course.grade(canberra)) == (True, False)


def test_a_typo_fixed_in_the_stem_and_in_an_option_keeps_every_id(course):
    before = course.find(CAPITAL)
    fixed = CAPITAL.but(
        stem="What is the capitol of Australia?", options=("Sidney", "Canberra", "Perth")
    )
    assert course.load([fixed, *ROWS[1:]]).summary() == "1 corrected, 3 unchanged"
    assert course.find(fixed).id == before.id
    assert [o.id for o in course.find(fixed).options] == [o.id for o in before.options]


@pytest.mark.parametrize(
    "edited",
    [SUM.but(stem="What is 7 + 6?", right="13"), SUM.but(stem="What is 7 * 5?")],
    ids=["number and key", "operator"],
)
def test_a_change_of_meaning_leaves_old_answers_with_their_key(course, edited):
    twelve = course.pick(SUM, "12")
    plan = course.load([CAPITAL, RIVER, edited, DESERT])
    assert plan.ids()["changed_in_meaning"] == [twelve.question]
    assert course.grade(twelve) is True


def test_the_author_can_overrule_the_default(course):
    nile = course.pick(RIVER, "Nile")
    course.load([CAPITAL, RIVER.but(right="Congo"), SUM, DESERT], new_meaning=True)
    assert course.grade(nile) is True
    assert course.grade(course.pick(RIVER, "Nile")) is False


def test_a_later_correction_does_not_reach_answers_to_an_earlier_meaning(course):
    twelve = course.pick(SUM, "12")
    other = SUM.but(stem="What is 7 + 6?", right="11")
    course.load([CAPITAL, RIVER, other, DESERT])
    thirteen = course.pick(other, "13")
    course.load([CAPITAL, RIVER, other.but(right="13"), DESERT])
    assert (course.grade(twelve), course.grade(thirteen)) == (True, True)


def test_a_dropped_question_is_retired_and_comes_back_with_its_id(course):
    nile = course.pick(RIVER, "Nile")
    assert course.load([CAPITAL, SUM, DESERT]).ids()["no_longer_present"] == [nile.question]
    assert RIVER.stem not in course.stems()
    assert course.grade(nile) is True
    assert course.load(ROWS).ids()["restored"] == [nile.question]


def test_a_row_that_broke_is_skipped_but_its_question_is_not_retired(course):
    plan = course.load([CAPITAL, RIVER.but(right=""), SUM, DESERT])
    assert plan.summary() == "1 kept though not found, 3 unchanged"
    assert RIVER.stem in course.stems()


def test_a_row_that_broke_stays_though_a_mended_one_passes_for_a_dropped_one(course):
    like_sum = SUM.but(stem="What is 7 + 6?", right="13")
    course.load([CAPITAL, RIVER, SUM, like_sum.but(right=""), DESERT])
    plan = course.load([CAPITAL.but(right=""), RIVER, like_sum, DESERT])
    assert plan.ids()["kept_though_not_found"] == [course.find(CAPITAL).id]


def test_chapter_two_never_replaces_chapter_one_though_both_number_from_one(tmp_path):
    course = Course(tmp_path)
    course.load(numbered([CAPITAL, RIVER]), "chapter1.csv")
    assert course.load(numbered([OCEAN, PEAK]), "chapter2.csv").summary() == "2 added"
    plan = course.load(numbered([OCEAN.but(right="Arctic")]), "chapter2.csv")
    assert plan.summary() == "1 corrected, 1 no longer present"
    assert course.stems() == [CAPITAL.stem, RIVER.stem, OCEAN.stem]


def test_a_longer_chapter_two_is_not_taken_for_an_export_of_both(tmp_path):
    course = Course(tmp_path)
    course.load(numbered([PEAK]), "chapter1.csv")
    course.load(numbered(ROWS), "chapter2.csv")
    plan = course.load(numbered([*ROWS, OCEAN]), "chapter2.csv")
    assert plan.summary() == "1 added, 4 unchanged"
    assert PEAK.stem in course.stems()


def test_row_numbers_that_shift_back_still_leave_edits_made_in_the_app(tmp_path):
    course = Course(tmp_path)
    course.load(numbered(ROWS))
    course.load(numbered([OCEAN, *ROWS]))
    Editor(course.bank, tmp_path).do(operations.tag([course.find(SUM).id], added=["Easy"]))
    assert course.load(numbered(ROWS)).summary() == "1 no longer present, 4 unchanged"


@pytest.mark.parametrize("ids", [list, numbered])
def test_a_bank_edited_as_gift_keeps_the_hints_that_gift_cannot_hold(tmp_path, ids):
    course, export = Course(tmp_path), tmp_path / "quiz.gift"
    course.load(ids(ROWS))
    before = course.find(RIVER)
    Editor(course.bank, tmp_path).do(operations.change(before, replace(before, hint="Egypt")))
    export_questions(course.bank, export)
    export.write_bytes(
        export.read_bytes().replace(b"=Nile", b"~Nile").replace(b"~Congo", b"=Congo")
    )
    assert import_files([export], course.bank).summary() == "1 corrected, 3 unchanged"
    assert course.find(RIVER) == replace(keyed(before, "Congo"), hint="Egypt")


def test_another_quiz_saved_under_the_same_name_replaces_nothing(course):
    assert course.load([OCEAN, PEAK]).summary() == "2 added"
    assert len(course.questions()) == 6


def test_a_renamed_file_is_known_by_its_questions(course):
    plan = course.load([CAPITAL.but(right="Perth"), *ROWS[1:]], "for Monday.csv")
    assert plan.summary() == "1 corrected, 3 unchanged"


def test_an_excerpt_under_another_name_retires_nothing(course):
    course.load([CAPITAL], "warm-up.csv")
    assert set(course.stems()) == {row.stem for row in ROWS}


def test_a_file_can_be_named_as_a_replacement_or_as_new(course):
    assert course.load(ROWS, "twin.csv", replaces=NEW_SOURCE).summary() == "4 added"
    plan = course.load([OCEAN], "other.csv", replaces="twin.csv")
    assert plan.summary() == "1 added, 4 no longer present"


def test_row_numbers_as_ids_do_not_hand_history_to_a_neighbour(tmp_path):
    course = Course(tmp_path)
    course.load(numbered(ROWS))
    before = {row.stem: course.find(row).id for row in ROWS}
    assert course.load(numbered([OCEAN, *ROWS])).summary() == "1 added, 4 unchanged"
    assert {row.stem: course.find(row).id for row in ROWS} == before


def test_an_id_carries_a_question_through_a_rewrite(tmp_path):
    course = Course(tmp_path)
    course.load(numbered(ROWS))
    nile = course.pick(RIVER, "Nile")
    plan = course.load(numbered([CAPITAL, OCEAN, SUM, DESERT]))
    assert plan.ids()["changed_in_meaning"] == [nile.question]
    assert course.grade(nile) is True


def test_a_new_sum_among_its_kind_does_not_inherit_a_dropped_ones_history(tmp_path):
    course = Course(tmp_path)
    sums = [
        Row(f"What is {n} + {n}?", (f"{2 * n}", f"{2 * n + 1}"), f"{2 * n}") for n in range(10, 16)
    ]
    course.load(sums[:5])
    assert course.load(sums[1:]).summary() == "1 added, 1 no longer present, 4 unchanged"


def test_an_edit_made_in_the_app_survives_unless_the_file_changed_that_field(course, editor):
    before = course.find(CAPITAL)
    editor.do(operations.change(before, replace(before, explanation="Ours", hint="Inland")))
    course.load([CAPITAL.but(right="Perth"), *ROWS[1:]])
    assert course.find(CAPITAL) == replace(
        keyed(before, "Perth"), explanation="Ours", hint="Inland"
    )
    course.load([CAPITAL.but(right="Perth", explanation="Theirs"), *ROWS[1:]])
    assert (course.find(CAPITAL).explanation, course.find(CAPITAL).hint) == ("Theirs", "Inland")


def test_a_key_fixed_in_the_app_is_not_undone_by_reordered_options(course, editor):
    before = course.find(RIVER)
    editor.do(operations.change(before, keyed(before, "Congo")))
    course.load([CAPITAL, RIVER.but(options=RIVER.options[::-1]), SUM, DESERT])
    assert [o.text for o in course.find(RIVER).options if o.correct] == ["Congo"]


def test_questions_added_or_retired_in_the_app_stay_so(course, editor):
    editor.do(operations.add(question()))
    editor.do(operations.retire([course.find(SUM).id]))
    course.load([*ROWS, OCEAN])
    assert question().stem in course.stems()
    assert SUM.stem not in course.stems()


def test_new_rows_follow_a_concept_that_was_renamed_in_the_app(course, editor):
    editor.do(operations.rename_concepts(["Rivers"], "Waters"))
    course.load([*ROWS, OCEAN.but(concepts="Rivers")])
    assert course.find(RIVER).concepts == course.find(OCEAN).concepts == ("Waters",)


def test_the_concept_named_after_a_file_does_not_change_with_its_name(tmp_path):
    course, rows = Course(tmp_path), [row.but(concepts="") for row in ROWS]
    course.load(rows, "Geography.csv")
    course.load([*rows, PEAK], "Geography (2).csv")
    assert {asked.concepts for asked in course.questions()} == {("Geography",)}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".xml", ".gift", ".json"])
def test_an_export_imported_into_its_own_bank_adds_and_regrades_nothing(course, editor, suffix):
    editor.do(operations.add(question(hint="It is sweet.", difficulty="easy")))
    before, export = course.questions(), course.folder / f"export{suffix}"
    export_questions(course.bank, export)
    import_files([export], course.bank)
    assert course.questions() == before


def test_an_edited_export_updates_the_bank_and_the_original_file_still_fits(course):
    export = course.folder / "export.csv"
    export_questions(course.bank, export)
    export.write_bytes(export.read_bytes().replace(b"Cairo", b"Kairo"))
    assert import_files([export], course.bank).summary() == "1 corrected, 3 unchanged"
    assert course.load([*ROWS, OCEAN]).summary() == "1 added, 4 unchanged"
    assert "Which river flows through Kairo?" in course.stems()
