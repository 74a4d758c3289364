from dataclasses import astuple

import pytest
from PySide6.QtCore import QBuffer, QEvent
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QLabel

from desktop_elo.domain.question import Option, Question
from desktop_elo.formats.questions.reading import read_questions
from desktop_elo.practice.cards import Change, Mastery
from desktop_elo.ui.colours import AA_CONTRAST, DARK, LIGHT, contrast, legible
from desktop_elo.ui.document import no_images
from desktop_elo.ui.learner.question_area import QuestionArea
from desktop_elo.ui.mastery_chart.bars import Bar
from desktop_elo.ui.mastery_chart.panel import MasteryChart
from desktop_elo.ui.question_view import QuestionView
from desktop_elo.ui.rich_text import RichText
from desktop_elo.ui.theme import theme
from tests.ui.driving import settle

MAGENTA = "#ff00ff"


def inks(widget):
    picture = widget.grab().toImage()
    spots = ((x, y) for x in range(0, picture.width(), 2) for y in range(0, picture.height(), 2))
    return {picture.pixelColor(*spot).name() for spot in spots}


@pytest.fixture
def png(qapp):
    image, buffer = QImage(40, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(MAGENTA))
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


@pytest.fixture
def text(qtbot):
    qtbot.addWidget(widget := RichText())
    widget.resize(200, 120)
    return widget


def asked(qtbot, *texts):
    qtbot.addWidget(area := QuestionArea())
    options = [Option(text, correct=n == 0, id=str(n)) for n, text in enumerate(texts)]
    question = Question("Which?", tuple(options), explanation="Because.", format="markdown")
    area.resize(500, 600)
    area.show()
    area.show_question(question, no_images, options)
    settle()
    return area


def test_short_options_stay_where_they_were_when_they_are_marked(qtbot):
    area = asked(qtbot, "One", "Two", "Three")
    places = [option.geometry() for option in area.view.buttons]
    area.reveal(["1"])
    settle()
    assert [option.geometry() for option in area.view.buttons] == places
    assert "Your answer: wrong" in area.view.buttons[1].accessibleName()


def test_a_long_option_keeps_its_width_and_is_marked_underneath(qtbot):
    area = asked(qtbot, "A long option that wraps. " * 6, "Two")
    text = area.view.buttons[0].findChild(RichText)
    size, height = text.size(), area.view.buttons[0].height()
    area.reveal(["0"])
    settle()
    assert text.size() == size
    assert area.view.buttons[0].height() > height


def is_marked_beside(area):
    settle()
    text, note = (own for own in area.view.buttons[0].findChildren(QLabel) if own.isVisibleTo(area))
    return note.geometry().intersected(text.geometry().adjusted(-999, 0, 999, 0)).isValid()


def test_the_mark_moves_when_the_window_or_the_text_changes_size(qtbot):
    area = asked(qtbot, "An option of middling length", "Two")
    area.reveal(["0"])
    assert is_marked_beside(area)
    area.resize(300, 600)
    assert not is_marked_beside(area)
    area.resize(500, 600)
    assert is_marked_beside(area)
    theme().apply(scale=2.0)
    is_beside = is_marked_beside(area)
    theme().apply(scale=1.0)
    assert not is_beside
    assert is_marked_beside(area)


def test_a_formula_drawn_after_the_answer_is_not_squeezed_by_the_mark(qtbot):
    area = asked(qtbot, "One", "Two")
    options = [Option(f"${'x^7 + ' * 60}y$", correct=True, id="0")]
    area.show_question(Question("Which?", tuple(options), format="markdown"), no_images, options)
    for _ in range(3):  # Lays it out, with dots where the formula will be.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    area.reveal(["0"])
    assert not is_marked_beside(area)


@pytest.mark.parametrize("after", ["", r"$\frac{1}{2}$"])
def test_a_formula_stands_on_the_baseline_of_its_sentence(text, after):
    text.show_text(f"H $H$ {after}", "markdown")
    settle()
    picture = text.grab().toImage()
    paper = picture.pixelColor(199, 119).lightness()

    def foot(across):
        spots = ((x, y) for x in across for y in range(picture.height()))
        return max(y for x, y in spots if abs(picture.pixelColor(x, y).lightness() - paper) > 90)

    assert abs(foot(range(9)) - foot(range(16, 26))) <= 1


@pytest.mark.parametrize(
    "markdown",
    [
        "Short",
        "Words that wrap, sooner or later. " * 5,
        "- An item with a few words in it\n  - and one inside it, with more",
        "> Someone once said something of this length",
        "| a | b |\n|---|---|\n| some words here | and more words there |",
        "```\nprint('a line of code of some length')\n```",
        "![](image:a.png) beside a few words",
        "سؤال قصير من بضع كلمات فقط",
    ],
)
def test_a_texts_height_does_not_depend_on_the_widths_tried_before(text, png, markdown):
    text.show_text(markdown, "markdown", {"a.png": png}.get)
    for width in range(600, 30, -7):
        (fresh := RichText()).show_text(markdown, "markdown", {"a.png": png}.get)
        assert text.heightForWidth(width) == fresh.heightForWidth(width)


def test_a_banks_own_image_is_drawn(text, png):
    text.show_text("![](image:a.png)", "markdown", {"a.png": png}.get)
    assert MAGENTA in inks(text)


@pytest.mark.parametrize(
    "html",
    [
        '<img src="{}">',
        '<img src="file://{}">',
        '<img src="image:{}">',
        '<table background="{}"><tr><td>words in a cell</td></tr></table>',
        '<p style="background-image:url({})">words</p>',
        '<img src="image:linking.svg">',
    ],
)
def test_a_file_on_this_computer_is_never_drawn(text, png, tmp_path, html):
    (private := tmp_path / "private.png").write_bytes(png)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" '
        f'width="40" height="40"><image x:href="{private}" width="40" height="40"/></svg>'
    )
    text.show_text(html.format(private), "html", {"linking.svg": svg.encode()}.get)
    assert MAGENTA not in inks(text)


def test_a_formula_is_a_picture_and_a_bad_one_is_its_source(text):
    text.show_text(r"Is $\frac{1}{2}$ more than $\nonsense{3}$?")
    settle()
    assert text.document.toPlainText() == "Is \ufffc more than \\nonsense{3}?"


def test_many_formulas_follow_their_words_without_blocking(text):
    text.show_text("Add " + " and ".join(f"$x^{{{n}}}$" for n in range(70, 82)))
    assert text.document.toPlainText().startswith("Add ⋯ and ⋯")
    settle()
    assert text.document.toPlainText().count("\ufffc") == 12


def test_an_authors_dark_ink_is_lightened_on_the_dark_theme(text):
    theme().apply("dark")
    text.show_text('<p style="color:#000">Some <b>black</b> words</p><p>and more</p>', "html")
    seen = inks(text)
    theme().apply("light")
    assert "#ffffff" in seen


def test_the_questions_of_a_real_course_show_without_a_fault(qtbot, real_data):
    qtbot.addWidget(view := QuestionView())
    questions = read_questions(real_data / "banks" / "sheets" / "dbe-kt22.csv").questions
    for question in questions[::3]:
        view.preview(question)
        settle()
        assert view.stem.heightForWidth(500) > 10
        assert "\\" not in view.stem.document.toPlainText().replace("\\ ", "")
    assert len(questions) == 212


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_both_themes_have_aa_contrast(colours):
    c = colours
    pairs = [(ink, paper) for ink in (c.text, c.muted, c.accent) for paper in astuple(c)[:3]]
    pairs += [(c.good, c.good_soft), (c.bad, c.bad_soft), (c.warn, c.warn_soft)]
    pairs += [(ink, c.accent_soft) for ink in (c.accent, c.muted, c.good, c.bad)]
    pairs += [(c.muted, c.good_soft), (c.muted, c.bad_soft)]
    pairs += [(c.on_accent, paper) for paper in (c.accent, c.accent_strong, c.good, c.bad)]
    assert [pair for pair in pairs if contrast(*map(QColor, pair)) < AA_CONTRAST] == []
    assert contrast(QColor(c.outline), QColor(c.window)) >= 3
    for author in "black", "navy", "yellow":
        assert (
            contrast(legible(QColor(author), QColor(c.surface)), QColor(c.surface)) >= AA_CONTRAST
        )


def mastery(level, answers=5):
    return Mastery(0.0, level, (level - 0.1, level + 0.1), answers, 2, 8, False, 20)


def test_a_bar_never_shows_an_unearned_figure():
    assert Bar("Keys", mastery(0.5, answers=0), 0.8).figure == "not practised yet"
    assert Bar("Keys", mastery(0.7999), 0.8).figure == "79%"
    assert Bar("Keys", mastery(0.4), 0.8, before=mastery(0.52)).change == "−12"
    assert Bar("Keys", mastery(0.6), 0.8, before=mastery(0.5, answers=0)).change == "new"


@pytest.mark.parametrize("count", [3, 17, 93, 500])
def test_the_chart_keeps_the_current_concept_in_view_at_any_size(qtbot, count):
    qtbot.addWidget(chart := MasteryChart())
    chart.resize(420, 420)
    chart.show()
    levels = {f"Concept {n} " + "of many words " * (n % 4): mastery(0.5) for n in range(count)}
    chart.show_mastery(levels, target=0.8)
    settle()
    last = list(levels)[-1]
    change = {last: Change(mastery(0.3), mastery(0.5))}
    chart.show_mastery(levels, target=0.8, changes=change, current=[last])
    assert {LIGHT.accent_soft, LIGHT.good, LIGHT.accent} <= inks(chart.plot)
    chart.as_table.setChecked(True)
    assert len(chart.table.rows) == count
    chart.filter.setText("CONCEPT 2 of")
    assert [bar.name.split()[1] for bar in chart.table.rows] == ["2"]
