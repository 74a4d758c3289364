import re

import pytest

from desktop_elo.domain.question import Option, Question
from desktop_elo.formats.questions.reading import NothingUsableError
from desktop_elo.markup import render
from tests.formats.questions.samples import outline, png, sample, skips
from tests.formats.questions.typed import qti2_item, zipped

OLD, NEW = sample("planets-qti1.xml"), sample("planets-qti2.xml")
OPTIONS = (
    Option("Vénus", feedback="It is the hottest, though."),
    Option("Mercury", True),
    Option("Another", pinned=True),
)
NO_STATED_KEY = re.sub(r"(?s)<correctResponse>.*</correctResponse>", "{}", NEW)


def test_qti_1_takes_its_key_from_the_rules_that_score(read):
    file = read(OLD)
    closest, rings = file.questions
    assert (closest.options, closest.explanation) == (OPTIONS, "It orbits in 88 days.")
    assert outline(file)[1] == "Which planets have rings? *Saturn|Mars|*Uranus"
    assert (rings.kind, rings.concepts) == ("multiple", ("Planets",))
    assert (closest.id, rings.id) == ("closest-4f1c9a", "")
    assert skips(file) == ["line 35: its type is written answer, not multiple choice"]


def test_a_key_that_is_worth_no_marks_counts_only_where_it_is_stated(read):
    worthless = OLD.replace(">100<", ">0<", 1)
    assert skips(read(worthless))[0] == "line 5: no option is marked as right"
    stated = worthless.replace("<respcondition>", '<respcondition correctanswer="Yes">', 1)
    assert read(stated).questions[0].options == OPTIONS


def test_a_question_about_a_passage_shows_the_passage(read):
    link = (
        "<itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>parent_stimulus_item_ident"
        "</fieldlabel><fieldentry>comet</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>"
    )
    file = read(OLD.replace('"QUE_1002">', f'"QUE_1002">{link}'))
    assert file.questions[1].stem == "Describe a comet.\n\nWhich planets have rings?"


def test_a_quiz_stored_twice_is_read_once(read):
    file = read(zipped({"quiz/assessment_qti.xml": OLD, "non_cc_assessments/quiz.xml.qti": OLD}))
    assert (len(file.questions), len(file.skipped)) == (2, 1)


def test_qti_2_shows_no_feedback_or_marking_notes_in_the_question(read):
    [question] = read(NEW).questions
    page = render(question.stem, question.format)
    assert (question.options, question.explanation) == (OPTIONS, "It orbits in 88 days.")
    assert page.text == "Let r be the radius of an orbit. Which planet has the least?"
    assert len(page.formulas) == 1


def test_qti_3_is_read_as_qti_2(read):
    def respelt(name):
        return name[1] + "qti-" + re.sub("[A-Z]", lambda c: "-" + c[0].lower(), name[2])

    text = re.sub(r"(</?)(\w*[A-Z]\w*|value|prompt)", respelt, NEW)
    assert read(text).questions == read(NEW).questions


def test_without_a_stated_key_the_mapping_or_the_rules_give_it(read):
    mapping = '<mapping><mapEntry mapKey="mercury" mappedValue="1"/></mapping>'
    rule = (
        '<responseIf><match><variable identifier="R"/><baseValue>mercury</baseValue></match>'
        '<setOutcomeValue identifier="SCORE"><baseValue>1</baseValue></setOutcomeValue>'
        "</responseIf>"
    )
    ruled = NO_STATED_KEY.format("").replace("</itemBody>", f"</itemBody>{rule}")
    assert read(NO_STATED_KEY.format(mapping)).questions[0].options == OPTIONS
    assert read(ruled).questions[0].options == OPTIONS
    with pytest.raises(NothingUsableError, match="no option is marked as right"):
        read(NO_STATED_KEY.format(""))


def test_a_package_gives_its_images_and_survives_a_broken_item(read):
    members = {
        "Inner planets/one.xml": NEW.replace("<p>", '<p><img src="../media/Orbit%201.png"/>'),
        "Inner planets/two.xml": NEW[:-30],
        "media/orbit 1.png": png(),
        "more.csv": sample("planets.csv"),
    }
    file = read(zipped(members))
    assert (list(file.images.values()), file.questions[0].concepts) == ([png()], ("Inner planets",))
    assert [skip.where for skip in file.skipped] == ["Inner planets/two.xml"]
    assert file.notes[0].endswith("(more.csv).")


def test_a_package_gives_its_long_items_whole_and_its_folders_as_topics(read):
    stems = {"./Moons/1.xml": "Which moon?", "Moons/2.xml": "Which moon? " * 999, "3.xml": "Which?"}
    options = Option("Io", True), Option("Sun")
    file = read(zipped({name: qti2_item(Question(stem, options)) for name, stem in stems.items()}))
    assert [q.stem for q in file.questions] == [f"<p>{stem}</p>" for stem in stems.values()]
    assert [q.concepts for q in file.questions] == [("Moons",), ("Moons",), ("quiz",)]
