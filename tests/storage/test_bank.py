import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from desktop_elo.authoring.numbering import with_ids
from desktop_elo.domain.bank import BankInfo, Entry
from desktop_elo.domain.catalogue import LABELLED_DIFFICULTY, Catalogue
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import copying, creating, editing
from desktop_elo.storage.bank_snapshot import QUICK_TO_COPY
from desktop_elo.storage.meanings import old_revisions
from tests.authoring.banks import keyed, question

FRUIT = with_ids(question(hint="It is sweet.", difficulty="easy", shuffle=False), "fruit")
ODD = with_ids(question("Which are odd?", "*1", "2", "*3", kind="multiple"), 'o"dd “ï”')


@pytest.fixture
def path(tmp_path):
    with creating(tmp_path / "a.elobank", BankInfo("a", "A")) as edit:
        edit.add([Entry(FRUIT, source="a.csv", imported=ODD), Entry(ODD, retired=True)])
    return tmp_path / "a.elobank"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_entries_come_back_as_they_went_in(path):
    with Bank.open(path) as bank:
        assert bank.entries() == [Entry(FRUIT, source="a.csv", imported=ODD), Entry(ODD, True)]
        assert (bank.questions(), bank.question_count()) == ([FRUIT], 1)
        assert bank.question(ODD.id) == ODD
        with pytest.raises(BadRequestError, match="no question with the id"):
            bank.question("other")


def test_the_stored_catalogue_follows_every_kind_of_edit(path):
    rng = random.Random(0)
    with Bank.open(path, "write") as bank:
        for number in range(30):
            entry, concepts = rng.choice(bank.entries()), tuple(rng.sample("VWXYZ", 1 + number % 3))
            with editing(bank) as edit:
                match number % 5:
                    case 0:
                        edit.add([Entry(with_ids(question(concepts=concepts), f"q{number}"))])
                    case 1:
                        edit.change_all([Entry(replace(entry.question, concepts=concepts))])
                    case 2:
                        edit.change_all([replace(entry, retired=not entry.retired)])
                    case 3:
                        edit.change_all(
                            [Entry(replace(entry.question, kind="multiple", difficulty="hard"))]
                        )
                    case 4:
                        edit.reorder([e.question.id for e in reversed(bank.entries())])
            questions = [entry.question for entry in bank.entries()]
            expected = Catalogue.build(
                [q.id for q in questions],
                [q.concepts for q in questions],
                guess=[q.key.guess for q in questions],
                label=[LABELLED_DIFFICULTY.get(q.difficulty, np.nan) for q in questions],
                active=[not entry.retired for entry in bank.entries()],
            )
            np.testing.assert_equal(vars(bank.catalogue()), vars(expected))


def test_the_catalogue_of_a_new_bank_includes_what_its_first_edit_went_on_to_change(tmp_path):
    with creating(tmp_path / "new.elobank", BankInfo("a", "A")) as edit:
        edit.add([Entry(FRUIT)])
        edit.change_all([Entry(FRUIT, retired=True)])
        edit.add([Entry(ODD)])
    with Bank.open(tmp_path / "new.elobank") as bank:
        assert list(bank.catalogue().active) == [False, True]


def test_a_revision_is_counted_only_if_something_changed(path):
    with Bank.open(path, "write") as bank:
        before = bank.info().revision, bank.content_hash()
        with editing(bank) as edit:
            edit.change_all(bank.entries())
        assert (bank.info().revision, bank.content_hash()) == before
        with editing(bank) as edit:
            edit.change_all([Entry(keyed(FRUIT, "Leek"))])
        assert bank.info().revision == before[0] + 1
        assert bank.content_hash() != before[1]


@pytest.mark.parametrize(("new_meaning", "right"), [(False, "Leek"), (True, "Pear")])
def test_an_old_revision_keeps_its_text_and_takes_only_a_corrected_key(path, new_meaning, right):
    with Bank.open(path, "write") as bank:
        with editing(bank) as edit:
            entry = Entry(replace(keyed(FRUIT, "Leek"), stem="?"))
            edit.change_all([entry], new_meanings=["fruit"] * new_meaning)
        assert bank.question("fruit", FRUIT.revision) == keyed(FRUIT, right)
        assert bool(old_revisions(bank).other_meanings) is new_meaning


def test_news_lasts_one_revision_even_if_it_repeats(path):
    with Bank.open(path, "write") as bank:
        for right, news in ("Leek", "1 corrected."), ("Kale", "1 corrected."), ("Pear", ""):
            with editing(bank) as edit:
                edit.change_all([Entry(keyed(FRUIT, right))])
                edit.info = replace(edit.info, news=news) if news else edit.info
            assert bank.info().news == news


def test_an_edit_that_fails_leaves_the_bank_and_makes_no_copy(path):
    before = path.read_bytes()

    def fail_within(block):
        with block as edit:
            edit.change_all([Entry(keyed(FRUIT, "Leek"))])
            raise KeyboardInterrupt

    with Bank.open(path, "write") as bank:
        for block in editing(bank), copying(bank, path.with_name("b.elobank")):
            with pytest.raises(KeyboardInterrupt):
                fail_within(block)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM catalogue",
        "DELETE FROM info",
        "UPDATE catalogue SET tags = x'0900000009000000'",
        "UPDATE catalogue SET facts = x'00'",
        "UPDATE catalogue SET question_ids = '[]'",
        "UPDATE question SET options = '[['",
    ],
)
def test_damage_inside_a_value_is_told_as_damage(path, damage):
    run_sql(path, damage)
    with Bank.open(path) as bank, pytest.raises(BadFileError, match="is damaged"):
        _ = bank.info(), bank.catalogue(), bank.question("fruit")


def test_a_newer_bank_is_refused_and_left_alone(path):
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(BadFileError, match="newer Desktop Elo"):
        Bank.open(path, "write")
    assert path.read_bytes() == before


def test_a_snapshot_of_a_large_bank_answers_at_once_and_then_needs_no_file(path):
    image = bytes(QUICK_TO_COPY)
    with Bank.open(path, "write") as bank, editing(bank) as edit:
        edit.add_images({"large.png": image})
    with Bank.open(path, "snapshot") as bank:
        assert bank.question("fruit") == FRUIT
        bank.database.wait()
        path.write_bytes(b"gone")
        assert (bank.question("fruit"), bank.image("large.png")) == (FRUIT, image)
        bank.database.copy_to(path.with_name("b.elobank"))
    with Bank.open(path.with_name("b.elobank")) as copy:
        assert copy.questions() == [FRUIT]
