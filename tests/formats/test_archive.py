import zipfile

import pytest

from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.archive import MAX_DEPTH, MAX_UNPACKED, Archive
from tests.formats.questions.typed import zipped


def stating(size):
    """A zip of a million zeros, which says that they are `size`."""
    data = zipped({"zeros": bytes(1_000_000)})
    return data.replace((1_000_000).to_bytes(4, "little"), size.to_bytes(4, "little"))


def inner(archive, name):
    return Archive(archive.read(name), name, inside=archive)


def test_a_zip_that_unpacks_past_the_limit_is_refused_unopened():
    with pytest.raises(BadFileError, match="limit of 500 MB"):
        Archive(stating(MAX_UNPACKED + 1), "big.zip")


def test_inner_zips_share_the_limit_of_the_outer_one():
    outer = Archive(zipped(dict.fromkeys(["a.zip", "b.zip"], stating(MAX_UNPACKED // 2))), "both")
    inner(outer, "a.zip")
    with pytest.raises(BadFileError, match="too large"):
        inner(outer, "b.zip")


def test_a_member_that_understates_its_size_is_not_unpacked():
    with pytest.raises(BadFileError, match="damaged"):
        Archive(stating(10), "lying.zip").read("zeros")


def test_zips_nested_too_deep_are_refused():
    data = zipped({"quiz.csv": ""})
    for _ in range(MAX_DEPTH):
        data = zipped({"inner.zip": data})
    archive = Archive(data, "outer.zip")
    for _ in range(MAX_DEPTH - 1):
        archive = inner(archive, "inner.zip")
    with pytest.raises(BadFileError, match="nested more than 4 zips deep"):
        inner(archive, "inner.zip")


def test_compression_whose_output_cannot_be_bounded_is_refused():
    with pytest.raises(BadFileError, match="unusual way"):
        Archive(zipped({"a": "text"}, zipfile.ZIP_BZIP2), "odd.zip").read("a")


def test_what_operating_systems_leave_behind_is_not_listed():
    names = ["__MACOSX/._a.xml", "folder/", "folder/.DS_Store", "folder/a.xml"]
    assert Archive(zipped(dict.fromkeys(names, "")), "a.zip").names == ["folder/a.xml"]


def test_a_link_finds_its_member_only_where_there_is_no_doubt():
    archive = Archive(zipped(dict.fromkeys(["a/x.png", "b/x.png", "media/Y 1.png"], "")), "a.zip")
    assert archive.find("x.png", beside="b/quiz.xml") == "b/x.png"
    assert archive.find("../../y%201.png") == "media/Y 1.png"
    assert archive.find("x.png") is None
