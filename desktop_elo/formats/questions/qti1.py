"""An item of QTI 1.2, whose key has to be read out of its scoring rules."""

import re
from collections import defaultdict
from typing import NamedTuple

from desktop_elo.formats.questions.outcome import UnusableError, other_type
from desktop_elo.formats.questions.scored import Choice, Scored, Text, number, picture, text_in
from desktop_elo.formats.questions.xml_tree import Element, first, inner_html, text_of

_RESPONSES = {
    "response_lid": "choice",
    "response_str": "written answer",
    "response_num": "numerical",
    "response_xy": "hot spot",
    "response_grp": "matching",
}
_TYPE_FIELDS = (
    "question_type",
    "cc_profile",
    "respondusapi_qtype",
    "qmd_questiontype",
    "questiontype",
)
_NOT_CHOICE = re.compile(r"match|order|blank|fill|short|essay|numeric|calculated|cloze|kprim", re.I)
_STATED_KEY = 1e6
_IF_WRONG = re.compile(r"incorrect|wrong|_IC$", re.IGNORECASE)
_IF_RIGHT = re.compile(r"correct|right|_C$", re.IGNORECASE)


class _Rule(NamedTuple):
    ticked: frozenset[str]
    unticked: frozenset[str]
    either: bool
    """Any one of `ticked` is enough."""
    score: float
    sets: bool
    feedback: list[str]


def metadata(element: Element) -> dict[str, str]:
    """The fields of an item, an assessment or a bank."""
    return {
        text_of(first(field, "fieldlabel")).lower(): text_of(first(field, "fieldentry"))
        for holder in (element, *element.iterchildren("itemmetadata"))
        for fields in holder.iterchildren("qtimetadata")
        for field in fields
    }


def scored(item: Element, fields: dict[str, str], passage: "Element | None") -> Scored:
    """`passage` is the item with the text that this one asks about."""
    response = _only_response(item, fields)
    labels = list(response.iter("response_label"))
    names = [label.get("ident", "").strip() for label in labels]
    if len(set(names)) < len(names):
        raise UnusableError("two of its options share an identifier, so its key is unclear")
    several = response.get("rcardinality", "").lower() == "multiple"
    rules = [_rule(condition) for condition in item.iter("respcondition")]
    scores = _scores(rules, several)
    if any(score > 0 and name not in names for name, score in scores.items()):
        raise UnusableError("its key names an option that it does not have")
    choices = {
        name: Choice(_texts(label), scores.get(name, 0), pinned=_is_no(label, "rshuffle"))
        for name, label in zip(names, labels, strict=True)
    }
    parts = [item] if passage is None else [passage, item]
    question = Scored(
        [text for p in parts for each in p.iterchildren("presentation") for text in _texts(each)],
        list(choices.values()),
        "multiple" if several else "single",
        shuffle=not any(_is_no(render, "shuffle") for render in response.iter("render_choice")),
    )
    _share_out_feedback(item, rules, choices, question)
    return question


def _only_response(item: Element, fields: dict[str, str]) -> Element:
    declared = next((fields[name] for name in _TYPE_FIELDS if name in fields), "")[:40]
    responses = list(item.iter(*_RESPONSES))
    if len(responses) != 1:
        raise other_type(f"“{declared}”" if declared else "several parts" if responses else "text")
    response = responses[0]
    if (
        response.tag != "response_lid"
        or next(response.iter("render_choice"), None) is None
        or response.get("rcardinality", "").lower() == "ordered"
        or _NOT_CHOICE.search(declared)
    ):
        seen = _RESPONSES[response.tag].replace("choice", "ordering or hot spot")
        raise other_type(f"“{declared}”" if declared else seen)
    return response


def _is_no(element: Element, attribute: str) -> bool:
    return element.get(attribute, "").lower() == "no"


def _rule(condition: Element) -> _Rule:
    named: dict[bool, set[str]] = {True: set(), False: set()}
    for test in condition.iter("varequal", "varsubset"):
        negations = len(list(test.iterancestors("not")))
        names = text_of(test).split(",") if test.tag == "varsubset" else [text_of(test)]
        named[negations % 2 == 0].update(map(str.strip, names))
    score, sets = 0.0, False
    for change in condition.iter("setvar"):
        action = change.get("action", "Set").lower()
        # Brightspace counts wrong ticks in a variable of their own.
        against = action == "subtract" or "incorrect" in change.get("varname", "").lower()
        value = text_of(change)
        amount = 100 if value.lower().endswith(".max") else number(value)
        score, sets = score + (-amount if against else amount), sets or action == "set"
    if condition.get("correctanswer", "").lower() == "yes":  # Canvas, where marks may all be 0.
        score = max(score, 0) + _STATED_KEY
    return _Rule(
        frozenset(named[True]),
        frozenset(named[False]),
        len(named[True]) > 1 and condition.find("conditionvar/or") is not None,
        score,
        sets,
        [shown.get("linkrefid", "") for shown in condition.iter("displayfeedback")],
    )


def _scores(rules: list[_Rule], several: bool) -> dict[str, float]:
    whole = [r for r in rules if r.score > 0 and r.ticked and len(r.ticked | r.unticked) > 1]
    if several and (whole := [rule for rule in whole if not rule.either]):
        best = max(rule.score for rule in whole)
        keys = {rule.ticked for rule in whole if rule.score == best}
        return dict.fromkeys(only_key(keys), best)
    scores: dict[str, float] = defaultdict(float)
    for rule in rules:
        for name in rule.ticked:
            scores[name] += rule.score
        if not rule.ticked and len(rule.unticked) == 1:  # ILIAS gives marks for leaving one out.
            scores[min(rule.unticked)] -= rule.score
    if not any(scores.values()):
        # In a question worth nothing, Respondus still sends only the key to its "correct" feedback.
        praised = (r for r in rules if r.sets and any(name.endswith("_C") for name in r.feedback))
        return {name: 1 for rule in praised for name in rule.ticked}
    return scores


def only_key(keys: set[frozenset[str]]) -> frozenset[str]:
    if len(keys) > 1:
        raise UnusableError(
            "it accepts several different sets of options, and a key holds only one"
        )
    return min(keys, default=frozenset())


def _share_out_feedback(
    item: Element, rules: list[_Rule], choices: dict[str, Choice], question: Scored
) -> None:
    causes: dict[str, set[frozenset[str]]] = defaultdict(set)
    for rule in rules:
        for name in rule.feedback:
            causes[name].add(rule.ticked)
    for feedback in item.iter("itemfeedback"):
        name, texts = feedback.get("ident", ""), _texts(feedback)
        ticked = min(causes[name]) if len(causes[name]) == 1 else frozenset()
        if first(feedback, "hint") is not None or "hint" in name.lower():
            question.hint += texts
        elif _IF_WRONG.search(name) and not (len(ticked) == 1 and min(ticked) in name):
            question.if_wrong += texts
        elif _IF_RIGHT.search(name) and not (len(ticked) == 1 and min(ticked) in name):
            question.if_right += texts
        elif len(ticked) == 1 and min(ticked) in choices:
            choices[min(ticked)].feedback += texts
        else:
            question.explanation += texts


def _texts(parent: Element) -> list[Text]:
    return _materials(parent) or [text_in(parent.text or "", None)]


def _materials(parent: Element) -> list[Text]:
    texts = []
    for child in parent:
        tag = child.tag
        if tag in ("mattext", "matemtext", "mat_formattedtext"):
            if len(child):
                texts.append(Text(inner_html(child), "html"))
            else:
                # Canvas and others call text plain whether or not it holds HTML.
                is_html = "html" in child.get("texttype", "").lower()
                texts.append(text_in(child.text or "", "html" if is_html else None))
        elif tag == "matimage":
            link = f"data:;base64,{text_of(child)}" if text_of(child) else child.get("uri", "")
            texts.append(picture(link))
        elif tag not in ("response_label", "altmaterial"):
            texts += _materials(child)
    return texts
