"""The bank check: what would confuse a learner, or let one score without knowing."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_elo.authoring.bulk import in_batches
from desktop_elo.authoring.giveaways import giveaways
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress, in_bulk, take_apart, unwatched
from desktop_elo.formats.questions.collector import texts_of
from desktop_elo.markup import problems
from desktop_elo.rating.ledger import PROOF
from desktop_elo.storage.bank import Bank

_FAULTS = {"formula": "Formula fails", "image": "Missing image"}
_ORDER = (
    *("No key", "Cannot be asked", "Conflicting keys", "Duplicate options", *_FAULTS.values()),
    *("No wrong option", "Giveaway", "Duplicate question", "Similar concepts", "Few questions"),
)


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    """What is wrong, and what to do about it."""
    question_ids: Sequence[str]
    subject: str = ""
    """The concept or the habit that it is about. Empty if that is its first question."""


@in_bulk()
def check_bank(path: Path, on_progress: OnProgress = unwatched) -> list[Finding]:
    with Bank.open(path) as bank, bank.database.reading():
        images = set(bank.image_names())
        questions = [
            entry.question
            for ids in in_batches(bank.catalogue().question_ids, "Reading the bank", on_progress)
            for entry in bank.entries(ids)
            if not entry.retired
        ]
    findings = check_questions(questions, images, on_progress)
    take_apart(questions)
    return findings


def check_questions(
    questions: Sequence[Question], images: Container[str], on_progress: OnProgress = unwatched
) -> list[Finding]:
    """The gravest first."""
    found: list[Finding] = []
    for number, question in enumerate(questions):
        on_progress("Checking the questions", number / len(questions))
        found += faults_of(question, images)
    found += [*_duplicates(questions), *_concepts(questions)]
    habits = giveaways(questions, on_progress)
    found += [Finding("Giveaway", text, ids, habit) for habit, text, ids in habits]
    return sorted(found, key=lambda finding: _ORDER.index(finding.kind))


def faults_of(question: Question, images: Container[str]) -> Iterator[Finding]:
    ids = (question.id,)
    right = sum([option.correct for option in question.options])
    if not right:
        yield Finding("No key", "No option is marked as right. Tick the right one.", ids)
    elif fault := question.fault():
        yield Finding("Cannot be asked", _sentence(fault), ids)
    elif right == len(question.options) and question.kind == "single":
        text = "Every option is accepted, so an answer shows nothing. Add a wrong one."
        yield Finding("No wrong option", text, ids)
    seen: dict[str, int] = {}
    for number, option in enumerate(question.options, 1):
        if (first := seen.setdefault(option.text.strip(), number)) != number:
            text = f"Options {first} and {number} read the same. Change or remove one."
            yield Finding("Duplicate options", text, ids)
    texts = filter(None, texts_of(question))
    for kind, why in dict.fromkeys(p for t in texts for p in problems(t, question.format, images)):
        yield Finding(_FAULTS[kind], _sentence(why), ids)


def _duplicates(questions: Sequence[Question]) -> Iterator[Finding]:
    # Letter case counts in options: there it often is what the question is about, as in Aa and AA.
    groups: defaultdict[Hashable, list[Question]] = defaultdict(list)
    for question in questions:
        options = frozenset([option.text.strip() for option in question.options])
        groups[" ".join(question.stem.casefold().split()), options].append(question)
    for copies in groups.values():
        if len(copies) == 1:
            continue
        ids, start = [q.id for q in copies], f"It is in the bank {len(copies):,} times"
        if len({frozenset(o.text.strip() for o in q.options if o.correct) for q in copies}) > 1:
            text = f"{start}, with different keys. Keep the right one, and retire the rest."
            yield Finding("Conflicting keys", text, ids)
        else:
            yield Finding("Duplicate question", f"{start}. Retire all but one.", ids)


def _concepts(questions: Sequence[Question]) -> Iterator[Finding]:
    members: defaultdict[str, list[str]] = defaultdict(list)
    for question in questions:
        for name in question.concepts:
            members[name].append(question.id)
    spellings: dict[str, str] = {}
    for name, ids in sorted(members.items(), key=lambda concept: len(concept[1])):
        bare = "".join(name.casefold().replace("_", " ").replace("-", " ").split())
        if (other := spellings.setdefault(bare, name)) != name:
            text = f"“{other}” and “{name}” are tracked apart. Merge them if they are one."
            yield Finding("Similar concepts", text, members[other], other)
        if len(ids) < PROOF:
            text = (
                f"It has only {len(ids)} of the {PROOF} questions that it takes to tell "
                "mastery from memory. Add some, or merge it with another concept."
            )
            yield Finding("Few questions", text, ids, name)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
