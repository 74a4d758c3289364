"""An item of QTI 2.x, or of QTI 3, which only spells its names differently."""

import re

from desktop_elo.formats.questions.outcome import UnusableError, other_type
from desktop_elo.formats.questions.qti1 import only_key
from desktop_elo.formats.questions.scored import GAP, Choice, Scored, Text, number
from desktop_elo.formats.questions.xml_tree import (
    Element,
    first,
    inner_html,
    replace_with_text,
    text_of,
)

_FEEDBACK = ("feedbackInline", "feedbackBlock", "modalFeedback")
_TRUE = ("true", "1")


def scored(item: Element) -> Scored:
    if item.tag.startswith("qti-"):
        _respell(item)
    body = first(item, "itemBody")
    if body is None:
        raise UnusableError("the question has no text")
    interaction = _only_interaction(item, body)
    _tidy(body)
    response = interaction.get("responseIdentifier", "")
    declared = (d for d in item.iter("responseDeclaration") if d.get("identifier") == response)
    declaration = next(declared, item.makeelement("responseDeclaration"))
    several = declaration.get("cardinality") == "multiple" and interaction.get("maxChoices") != "1"
    scores = _scores(item, declaration, several)
    elements = list(interaction.iter("simpleChoice", "inlineChoice"))
    choices = {element.get("identifier", ""): Choice([]) for element in elements}
    if len(choices) < len(elements):
        raise UnusableError("two of its options share an identifier, so its key is unclear")
    if any(score > 0 and name not in choices for name, score in scores.items()):
        raise UnusableError("its key names an option that it does not have")
    question = Scored(
        [],
        list(choices.values()),
        "multiple" if several else "single",
        shuffle=interaction.get("shuffle", "true") in _TRUE,
    )
    _take_out_feedback(item, choices, question)
    for element, (name, choice) in zip(elements, choices.items(), strict=True):
        choice.text, choice.score = [_html(element)], scores.get(name, 0)
        choice.pinned = element.get("fixed") in _TRUE
    if interaction.tag == "inlineChoiceInteraction":
        replace_with_text(interaction, GAP)
    elif (prompt := first(interaction, "prompt")) is not None:
        prompt.tag, prompt.tail = "div", None
        interaction.addprevious(prompt)
    replace_with_text(interaction)
    question.stem = [_html(body)]
    return question


def _respell(item: Element) -> None:
    """qti-simple-choice becomes simpleChoice."""

    def respelt(name: str) -> str:
        return re.sub(r"-(\w)", lambda letter: letter[1].upper(), name.removeprefix("qti-"))

    for element in item.iter("*"):
        if element.tag.startswith("qti-") and len(element.tag) > len("qti-"):
            element.tag = respelt(element.tag)
            for name, value in element.items():
                element.set(respelt(str(name)), value)


def _only_interaction(item: Element, body: Element) -> Element:
    for button in list(body.iter("endAttemptInteraction", "mediaInteraction")):
        replace_with_text(button)
    interactions = [element for element in body.iter("*") if element.tag.endswith("Interaction")]
    if len(interactions) != 1:
        raise other_type("several parts" if interactions else "text")
    if interactions[0].tag not in ("choiceInteraction", "inlineChoiceInteraction"):
        raise other_type(f"“{interactions[0].tag[:40]}”")
    if first(item, "templateProcessing") is not None:
        raise UnusableError("its text or key is computed anew each time it is asked")
    return interactions[0]


def _tidy(body: Element) -> None:
    for rubric in list(body.iter("rubricBlock")):
        if "candidate" in rubric.get("view", ""):
            rubric.tag = "div"
        else:
            replace_with_text(rubric)  # Notes for the marker may give the answer away.
    for picture in body.iter("object"):
        if picture.get("type", "").startswith("image/"):
            link, description, tail = picture.get("data", ""), text_of(picture), picture.tail
            picture.clear()
            picture.tag, picture.tail = "img", tail
            picture.attrib.update({"src": link, "alt": description})


def _scores(item: Element, declaration: Element, several: bool) -> dict[str, float]:
    mapped = {
        entry.get("mapKey", ""): number(entry.get("mappedValue"))
        for entry in declaration.iter("mapEntry")
    }
    if right := [text_of(value) for value in declaration.iterfind("correctResponse/value")]:
        # Where one option is picked, others may be mapped to as many marks as the stated one.
        if (
            not several
            and min(mapped.get(name, 0) for name in right) >= max(mapped.values(), default=0) > 0
        ):
            return mapped
        return dict.fromkeys(right, 1)
    if mapped:
        return mapped
    keys: dict[frozenset[str], float] = {}
    for branch in item.iter("responseIf", "responseElseIf"):
        match = first(branch, "match")
        if match is None or not any(
            variable.get("identifier") == declaration.get("identifier")
            for variable in match.iter("variable")
        ):
            continue
        names = frozenset(" ".join(map(text_of, match.iter("baseValue"))).split())
        for outcome in branch.iterfind("setOutcomeValue[@identifier='SCORE']"):
            keys[names] = number(text_of(outcome.find(".//baseValue")))
    if not several:
        return {name: score for names, score in keys.items() for name in names}
    best = max(keys.values(), default=0)
    return dict.fromkeys(only_key({names for names in keys if keys[names] == best > 0}), best)


def _take_out_feedback(item: Element, choices: dict[str, Choice], question: Scored) -> None:
    for feedback in list(item.iter(*_FEEDBACK))[::-1]:  # Inner ones first.
        owner = next(feedback.iterancestors("simpleChoice", "inlineChoice"), feedback)
        name, shown_for = owner.get("identifier", ""), feedback.get("identifier", "").lower()
        if name in choices and feedback.get("showHide") != "hide":
            texts = choices[name].feedback
        elif "hint" in shown_for:
            texts = question.hint
        elif re.search("incorrect|wrong", shown_for) or feedback.get("showHide") == "hide":
            texts = question.if_wrong
        elif re.search("correct|right", shown_for):
            texts = question.if_right
        else:
            texts = question.explanation
        texts.insert(0, _html(feedback))
        replace_with_text(feedback)


def _html(element: Element) -> Text:
    return Text(inner_html(element), "html")
