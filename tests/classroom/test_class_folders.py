import json
import shutil

import pytest

from desktop_elo import BadFileError, BadRequestError, open_practice
from desktop_elo.classroom.class_folders import make_folder, publish_to
from desktop_elo.cli.main import run
from desktop_elo.formats.class_folder import ClassFolder
from desktop_elo.formats.roster import typed_roster
from tests.studying import make_bank, practise


def title_for_pupils(lab):
    with lab.sign_in("Ada") as practice:
        return practice.info.title


def test_the_command_makes_a_folder_that_pupils_can_open(tmp_path, capsys):
    bank, roster, folder = make_bank(tmp_path / "b.elobank"), tmp_path / "r.csv", tmp_path / "9B"
    roster.write_text("name\nAda\nBen\n")
    with pytest.raises(SystemExit) as ended:
        run(["class-folder", str(bank), "--roster", str(roster), "-o", str(folder), "--json"])
    assert (ended.value.code, json.loads(capsys.readouterr().out)["pupils"]) == (0, ["Ada", "Ben"])
    with open_practice(folder, "Ben", tmp_path / "pc") as practice:
        assert practice.next_question()


@pytest.mark.parametrize(("bank", "names"), [("b.elobank", "Ada\nAda"), ("r.csv", "Ada")])
def test_the_command_writes_nothing_from_a_bad_bank_or_roster(tmp_path, bank, names):
    make_bank(tmp_path / "b.elobank")
    (tmp_path / "r.csv").write_text(f"name\n{names}")
    paths = [str(tmp_path / name) for name in (bank, "r.csv", "9B")]
    with pytest.raises(SystemExit, match=r"r\.csv"):
        run(["class-folder", paths[0], "--roster", paths[1], "-o", paths[2]])
    assert not (tmp_path / "9B").exists()


def test_a_longer_roster_keeps_everyones_work_and_one_copy_of_the_bank(lab):
    lab.lesson("Ben", 3)
    made = lab.enrol("Abe", "BEN", "Ada", "Cy")
    assert (made.again, made.remarks, len(made.folder.revisions())) == (True, [], 1)
    assert (lab.lesson("Ben", 0), lab.lesson("Abe", 0)) == (3, 0)


def test_work_is_kept_when_the_roster_gains_and_loses_an_id_column(lab):
    lab.lesson("Ada", 3)
    for roster in ["Ada | 1", "Ben | 2"], ["Ada"], ["Ada | 1"], ["Ada | 1", "Ada | 3"]:
        lab.enrol(*roster)
        assert lab.lesson(lab.folder.roster[0], 0) == 3
    assert lab.counts() == {"Ada (1)": 3}


def test_a_new_namesake_never_inherits_anothers_work(lab):
    lab.lesson("Ada", 3)
    with pytest.raises(BadRequestError, match="not clear which “Ada”"):
        lab.enrol("Ada | 1", "Ada | 2")
    lab.enrol("Ada | 1")
    lab.enrol("Ada | 1", "Ada")
    assert [lab.lesson(pupil, 0) for pupil in lab.folder.roster] == [3, 0]


def test_a_pupil_taken_off_the_roster_is_pointed_out_and_can_come_back(lab):
    lab.lesson("Ben", 3)
    assert lab.enrol("Ada").remarks == [
        "Ben is no longer on the roster. Their work stays in the folder."
    ]
    lab.enrol("Ada", "Ben")
    assert lab.lesson("Ben", 0) == 3


def test_a_pupil_who_comes_back_keeps_the_work_from_before_they_had_an_id(lab):
    lab.lesson("Ben", 3)
    lab.enrol("Ada | 1", "Ben | 2")
    lab.enrol("Ada | 1")
    lab.enrol("Ada | 1", "Ben | 2")
    assert lab.lesson("Ben", 0) == 3


def test_sticks_that_were_copied_or_made_one_by_one_merge(lab):
    lab.lesson("Ada", 1)
    copied = shutil.copytree(lab.path, lab.root / "E")
    made = make_folder(lab.bank, lab.folder.roster, lab.root / "F").folder.path
    for stick in lab.path, copied, made:
        with open_practice(stick, "Ada", lab.root / "pc") as practice:
            practise(practice, 2)
    assert lab.counts(lab.path, copied, made) == {"Ada": 7}
    for stick in copied, made:
        shutil.copytree(stick, lab.path, dirs_exist_ok=True)
    assert lab.lesson("Ada", 0) == 7


def test_another_bank_is_refused(lab):
    other = make_bank(lab.root / "other.elobank", id="other")
    with pytest.raises(BadRequestError, match="another bank, “Arithmetic”"):
        make_folder(other, lab.folder.roster, lab.path)
    with pytest.raises(BadRequestError, match="another bank"):
        publish_to(lab.folder, other)


def test_an_older_revision_does_not_undo_a_newer_one(lab):
    old = shutil.copy(lab.bank, lab.root / "old.elobank")
    lab.revise(title="Fixed")
    publish_to(lab.folder, lab.bank)
    with pytest.raises(BadRequestError, match="already has a newer revision"):
        publish_to(lab.folder, old)
    assert "newer revision" in make_folder(old, lab.folder.roster, lab.path).remarks[0]
    assert title_for_pupils(lab) == "Fixed"


def test_of_two_copies_with_one_revision_number_the_last_published_holds(lab):
    original = lab.bank.read_bytes()
    for title in "One", "Two", "Three":
        lab.bank.write_bytes(original)
        lab.revise(title=title)
        publish_to(lab.folder, lab.bank)
        assert title_for_pupils(lab) == title


@pytest.mark.parametrize("content", [None, b"", b'{"format": "desktop-elo-cl', b"[1]"])
def test_a_spoilt_manifest_is_named_and_making_the_folder_again_mends_it(lab, content):
    lab.lesson("Ada", 2)
    manifest = lab.path / "class.json"
    manifest.unlink() if content is None else manifest.write_bytes(content)
    with pytest.raises(BadFileError, match=r"class\.json.*make the class folder again"):
        lab.sign_in("Ada")
    lab.enrol("Ada", "Dee")
    assert lab.lesson("Ada", 0) == 2


def test_a_newer_folder_is_refused_and_left_alone(lab):
    content = '{"format": "desktop-elo-class", "version": 2}'
    (lab.path / "class.json").write_text(content)
    for attempt in lambda: ClassFolder.open(lab.path), lambda: lab.enrol("Ada"):
        with pytest.raises(BadFileError, match="newer Desktop Elo"):
            attempt()
    assert (lab.path / "class.json").read_text() == content


def test_another_programs_class_json_is_not_overwritten(lab):
    (lab.root / "class.json").write_text("{}")
    with pytest.raises(BadFileError, match="left as it is"):
        make_folder(lab.bank, lab.folder.roster, lab.root)
    assert (lab.root / "class.json").read_text() == "{}"


def test_two_classes_that_number_their_pupils_alike_stay_apart(lab):
    first, second = (
        make_folder(lab.bank, typed_roster(names), lab.root / title).folder.path
        for title, names in (("9A", "Ada | 1\nBen | 2"), ("9C", "Cy | 1\nDee | 2"))
    )
    for folder, name, answers in (first, "Ada", 2), (second, "Cy", 3):
        with open_practice(folder, name, lab.root / "pc") as practice:
            practise(practice, answers)
    assert lab.counts(first, second) == {"Ada": 2, "Cy": 3}


@pytest.mark.parametrize("roster", [["Abe | 1", "Ada | 2", "Ben | 3"], ["Ben | 1"]])
def test_numbering_a_roster_afresh_gives_nobody_anothers_work(lab, roster):
    lab.enrol("Ada | 1", "Ben | 2")
    lab.lesson("Ada", 3)
    with pytest.raises(BadRequestError, match="id “1” was Ada’s"):
        lab.enrol(*roster)
    lab.enrol(*(line.split("|")[0] for line in roster))
    assert [lab.lesson(pupil, 0) for pupil in lab.folder.roster] == [
        3 * line.startswith("Ada") for line in roster
    ]


def test_the_id_of_a_pupil_who_left_is_not_given_to_a_newcomer(lab):
    lab.enrol("Ada | 1", "Ben | 2")
    lab.enrol("Ben | 2")
    with pytest.raises(BadRequestError, match="was Ada’s, whose work Dee would get"):
        lab.enrol("Dee | 1", "Ben | 2")


def test_another_class_with_the_same_numbers_does_not_take_over_a_folder(lab):
    lab.enrol("Ada Byron | 1", "Ben Li | 2")
    lab.enrol("Lovelace, Ada | 1", "Li, Ben | 2")
    with pytest.raises(BadRequestError, match="another class"):
        lab.enrol("Cy Young | 1", "Dee Okoro | 2")


def test_a_namesakes_spelling_can_be_corrected(lab):
    lab.enrol("Sam | 4", "Sam | 5")
    lab.lesson("5", 3)
    lab.enrol("Sam | 4", "Samuel | 5")
    assert lab.lesson("Samuel", 0) == 3
