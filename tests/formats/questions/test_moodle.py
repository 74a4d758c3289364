import base64

import pytest

from desktop_elo.domain.question import Option, Question
from tests.formats.questions.samples import data_uri, outline, png, sample, skips

IO_OR_SUN = '<answer fraction="100"><text>Io</text></answer><answer><text>Sun</text></answer>'
ENCODED = base64.b64encode(png()).decode()


def question(stem="Which?", *, inside="", more=IO_OR_SUN):
    return (
        f'<question type="multichoice"><questiontext format="html"><text>{stem}</text>{inside}'
        f"</questiontext>{more}</question>\n"
    )


def quiz(*questions):
    return f"<quiz>\n{''.join(questions)}</quiz>"


def test_moodle_xml_fills_every_field(read):
    file = read(sample("planets-moodle.xml"))
    closest, rings, _ = file.questions
    assert closest == Question(
        "<p>Which planet is closest to the Sun?</p>",
        (Option("Vénus", feedback="It is the hottest, though."), Option("Mercury", True)),
        concepts=("Inner planets", "Orbits"),
        format="html",
        explanation="It orbits in 88 days.",
        hint="It is also the smallest.",
        difficulty="easy",
        id="p1",
    )
    assert (rings.kind, rings.shuffle, rings.concepts) == ("multiple", False, ("Outer planets",))
    assert outline(file)[2] == "Pluto is a planet. True|*False"
    assert skips(file) == ["line 30: its type is “essay”, not multiple choice"]


@pytest.mark.parametrize(("fraction", "kind"), [(50, "multiple"), (100, "single")])
def test_without_single_the_marks_tell_the_kind(read, fraction, kind):
    answers = f'<answer fraction="{fraction}"><text>Io</text></answer>' * 2
    assert read(quiz(question(more=answers))).questions[0].kind == kind


@pytest.mark.parametrize(
    "text",
    [
        question(
            '<img src="@@PLUGINFILE@@/a%20b.png?time=1"/>',
            inside=f'<file name="a b.png" path="/">{ENCODED}</file>',
        ),
        question(f'<![CDATA[<img src="{data_uri(png())}">]]>'),
        question(more=f"{IO_OR_SUN}<image>a.png</image><image_base64>{ENCODED}</image_base64>"),
    ],
    ids=["file", "data", "old"],
)
def test_images_are_taken_in(read, text):
    file = read(quiz(text))
    [(name, image)] = file.images.items()
    assert (image, file.notes) == (png(), [])
    assert f'src="image:{name}"' in file.questions[0].stem


def test_html_entities_and_bare_ampersands_are_mended(read):
    assert outline(read(quiz(question("Io &rarr; R&D")))) == ["Io → R&D *Io|Sun"]


def test_a_declared_code_page_is_believed(read):
    text = '<?xml version="1.0" encoding="windows-1251"?>' + quiz(question("Ио?"))
    assert outline(read(text.encode("cp1251"))) == ["Ио? *Io|Sun"]


def test_broken_xml_in_one_question_costs_no_other(read):
    file = read(quiz(question("One?"), question("<p>Two?"), question("Three?")))
    assert outline(file) == ["One? *Io|Sun", "Three? *Io|Sun"]
    assert skips(file)[0].startswith("line 3: it is not valid XML")


def test_a_file_cut_short_gives_what_it_has_and_says_so(read):
    file = read(quiz(question("One?"), question("Two?"))[:-60])
    assert skips(file) == ["line 3: it is not valid XML: it is cut short"]
    assert file.notes == ["The file ends early, so questions may be missing."]


def test_a_control_character_far_down_a_long_file_becomes_a_space(read):
    long = question("Which?\n" * 100_000)
    file = read(quiz(long, question("<![CDATA[Io\x0bor a[0]] & b?]]>")))
    assert [q.stem for q in file.questions] == [("Which?\n" * 100_000).strip(), "Io or a[0]] & b?"]
