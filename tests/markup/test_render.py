import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_elo.markup import gist, plain_text, problems, render

FORMATS = "plain", "markdown", "html"


@pytest.mark.parametrize("text_format", FORMATS)
@pytest.mark.parametrize("text", ["Is it $5 or $10?", "From US$3 to US$4", "Echo $HOME and $PATH"])
def test_prices_and_variables_stay_as_typed(text, text_format):
    page = render(text, text_format)
    assert (page.text, page.formulas) == (text, ())


@pytest.mark.parametrize("text_format", FORMATS)
@pytest.mark.parametrize(
    ("text", "source", "display"),
    [
        ("Solve $x_1 * x_2 = 4$ now", "x_1 * x_2 = 4", False),
        (r"Find \(\frac{1}{2}\).", r"\frac{1}{2}", False),
        ("So $$a^2$$", "a^2", True),
        (r"So \[a^2\]", "a^2", True),
        (r"\frac{7}{9}", r"\frac{7}{9}", False),
    ],
)
def test_formulas_are_found_in_every_format(text, source, display, text_format):
    (formula,) = render(text, text_format).formulas
    assert (formula.source, formula.display) == (source, display)


def test_tags_in_plain_text_are_text():
    page = render("What does <b>bold</b> & *this* do?", "plain")
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; *this*" in page.html


def test_markdown_has_tables_and_highlighted_code_and_keeps_generics():
    page = render("A List<String>\n\n| a |\n|---|\n| 1 |\n\n```python\nif $x$: 1\n```", "markdown")
    assert "List&lt;String&gt;" in page.html
    assert "<th>a</th>" in page.html
    assert '<span class="keyword">if</span>' in page.html
    assert not page.formulas


def test_blank_lines_that_an_editor_left_at_the_end_are_dropped():
    assert render("<p>One<br>two<br></p><p>&nbsp;</p><br>", "html").html == (
        "<div><p>One<br>two</p></div>"
    )


REACHING_OUT = [
    '<img src="file:///etc/hostname">',
    '<img src="/etc/hostname">',
    '<img src="https://example.org/a.png">',
    '<a href="https://example.org">x</a>',
    '<table background="/etc/hostname"><tr><td>x</td></tr></table>',
    '<p style="background-image: url(/etc/hostname)">x</p>',
    '<link rel="stylesheet" href="/etc/hostname">',
    "<style>@import url(/etc/hostname);</style>",
    "![x](/etc/hostname)",
    "<",
    '">',
    "$",
    "```",
    "\n\n",
]


@given(st.lists(st.sampled_from(REACHING_OUT), max_size=6), st.sampled_from(FORMATS))
def test_no_tag_of_a_page_names_a_file_or_an_address(parts, text_format):
    page = render("".join(parts), text_format)
    for tag in re.findall(r"""<(?:"[^"]*"|'[^']*'|[^>])*>""", page.html):
        without_words = re.sub(r"""alt=("[^"]*"|'[^']*')""", "", tag)
        assert "hostname" not in without_words
        assert "example.org" not in without_words
    assert all(picture.name is None for picture in page.pictures)


@given(st.text(max_size=80), st.sampled_from(FORMATS))
def test_any_text_renders_to_one_line_of_words(text, text_format):
    assert "\n" not in render(text, text_format).text + gist(text, text_format)


def test_direction_follows_the_words_not_the_first_letter():
    assert render("SQL هي لغة الاستعلام في قواعد البيانات", "plain").right_to_left
    assert not render("What does the word سلام mean in English?", "plain").right_to_left


def test_a_bad_formula_and_a_missing_image_are_named():
    found = problems(r"$\ce{H2O}$ ![map](image:map.png) ![](image:a.png)", "markdown", {"a.png"})
    assert [kind for kind, _ in found] == ["formula", "image"]
    assert r"\ce" in found[0][1]


@pytest.mark.parametrize("text_format", ["plain", "markdown"])
def test_a_gist_raises_powers_in_formulas_and_nowhere_else(text_format):
    text = r"Is $f^{-1}(x_1) = \frac{\sqrt{18}}{x^2} + e^{a+b}$ what a^2 gives in C?"
    assert gist(text, text_format) == "Is f⁻¹(x₁) = (√18)/x² + e^(a+b) what a^2 gives in C?"


@pytest.mark.parametrize(
    ("latex", "signs"),
    [
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"27^{\frac{2}{3}}", "27^(2/3)"),
        (r"\sqrt[3]{8}", "³√8"),
        (r"\sin 30^\circ + \log_2 x", "sin 30° + log₂ x"),
    ],
)
def test_a_gist_keeps_the_meaning_of_a_formula(latex, signs):
    assert gist(f"Find ${latex}$.", "markdown") == f"Find {signs}."


def test_a_gist_leads_with_the_sentence_and_reads_formulas_as_signs():
    text = "**car**\n\n| id |\n|---|\n| 7 |\n\nIs $A \\to \\frac{x+1}{2}$ true?"
    assert gist(text, "markdown") == "Is A → (x+1)/2 true? car id 7"
    assert plain_text("<p>One</p><p>two</p>", "html") == "One two"
