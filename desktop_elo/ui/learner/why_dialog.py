"""The numbers behind a question's choice and its chance, in plain words."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from desktop_elo.domain.wording import counted, signed
from desktop_elo.practice.cards import Card, Feedback
from desktop_elo.practice.practice import Practice
from desktop_elo.ui.dialogs import Dialog
from desktop_elo.ui.layouts import column
from desktop_elo.ui.learner.card_heading import chance_text
from desktop_elo.ui.mastery_chart.bars import Bar
from desktop_elo.ui.plain_plot import PERCENT, PlainPlot
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import label

_REACH = 4.0


def _gap(bar: Bar) -> str:
    if not bar.mastery.answers:
        return f"{bar.name}: not practised yet, so it may well be a gap."
    short = round(100 * bar.target) - bar.points
    place = f"{counted(short, 'point')} short of" if short > 0 else "which meets"
    return (
        f"{bar.name}: {bar.figure} after {counted(bar.mastery.answers, 'answer')}, {place} the "
        f"{bar.target:.0%} target. Its rating is {signed(bar.mastery.rating)}."
    )


def explain_choice(
    parent: QWidget, practice: Practice, card: Card, feedback: Feedback | None
) -> Dialog:
    """It is all as it stood when the question was asked."""
    then = {n: c.before for n, c in feedback.changes.items()} if feedback else practice.mastery()
    gaps = [_gap(Bar(name, then[name], practice.info.target)) for name in card.concepts]
    calibration = practice.ratings.calibration
    if calibration and card.question_id in calibration.questions:
        source = f"measured on {counted(calibration.learners, 'learner')}"
    elif card.question.difficulty:
        source = f"estimated from the author’s label, “{card.question.difficulty}”"
    else:
        source = "a first estimate, as no class has measured it"
    knows = (card.probability - card.guess) / max(1 - card.guess, 1e-9)
    chance = (
        f"Your rating for this question is {signed(card.ability)} and its difficulty is "
        f"{signed(card.difficulty)} ({source}). Where the two are equal, you know the answer "
        f"half the time; here it is {chance_text(knows)}. If you don’t, a guess still gets "
        f"{chance_text(card.guess)}, which makes {chance_text(card.probability)} in all."
    )
    dialog = Dialog(
        parent,
        "Why this question?",
        column(label(card.reason, "heading"), label("\n".join(gaps)), spacing=2),
        column(label("Your chance", "heading"), label(chance), spacing=2),
        _curve(card),
        width=620,
    )
    dialog.setAccessibleDescription(" ".join([card.reason, *gaps, chance]))
    dialog.add_button("Close", role="primary").setFocus()
    dialog.open()
    return dialog


def _curve(card: Card) -> PlainPlot:
    colours, plot, chance = theme().colours, PlainPlot(), chance_text(card.probability)
    low = np.floor(min(card.difficulty - _REACH, card.ability - 1))
    high = np.ceil(max(card.difficulty + _REACH, card.ability + 1))
    ratings = np.linspace(low, high, 80)
    plot.start(f"The chance rises with the rating. Yours gives {chance}.", "Rating", "Chance")
    plot.plot(
        ratings, card.chance_at(ratings), pen=pg.mkPen(colours.accent, width=3), antialias=True
    )
    plot.rule(card.guess, f"A guess: {chance_text(card.guess)}", high - 0.25 * (high - low))
    spot = [card.ability], [card.probability]
    plot.addItem(pg.ScatterPlotItem(*spot, size=13, brush=colours.text, pen=None, antialias=True))
    anchor = (1.1, 1.0) if card.probability < 0.85 else (-0.1, -0.2)
    plot.write(f"You: {chance}", card.ability, card.probability, anchor, colours.text)
    ticks = [(x, signed(x)[:-2]) for x in np.arange(low, high + 1)]
    plot.span((low, high), (0, 1), ticks, PERCENT)
    return plot
