from pathlib import Path

import pytest

from desktop_elo import BadFileError, SaveError
from desktop_elo.disk.files import read_bytes, replacing, safe_file_name, write_bytes
from desktop_elo.disk.locks import lock


def test_a_replacement_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def write_half():
        with replacing(tmp_path / "file") as draft:
            draft.write_text("ne")
            raise KeyboardInterrupt

    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_draft_has_no_name_that_a_share_would_hide(tmp_path):
    with replacing(tmp_path / ".exam") as draft:
        assert not draft.name.startswith(".")


def test_the_current_folder_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SaveError):
        write_bytes(Path(), b"text")
    assert not list(tmp_path.iterdir())


def test_a_folder_is_not_read_as_a_file(tmp_path):
    with pytest.raises(BadFileError, match="a folder, not a file"):
        read_bytes(tmp_path, limit=10)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('9B: "sums"?', "9B sums"),
        ("../..\\etc", "etc"),
        ("Con.txt", "_Con.txt"),
        ("...", "untitled"),
        ("李" * 100, "李" * 40),
    ],
)
def test_any_text_gives_a_name_that_every_system_accepts(text, name):
    assert safe_file_name(text) == name


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    with lock(tmp_path / "lock"), pytest.raises(SaveError):
        lock(tmp_path / "lock", wait=False)
    with lock(tmp_path / "lock", wait=False) as held:
        assert not held.closed
