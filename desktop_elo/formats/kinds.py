"""Telling what a path holds from its content, whatever it is called."""

import os
from pathlib import Path
from typing import Literal

from desktop_elo.disk.files import reading
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.formats.class_folder import class_folder_at
from desktop_elo.formats.progress import PROGRESS_SUFFIX, is_progress

PathKind = Literal["class folder", "folder", "bank", "progress", "questions"]
_BY_SUFFIX: dict[str, PathKind] = {BANK_SUFFIX: "bank", PROGRESS_SUFFIX: "progress"}


def kind_of(path: Path) -> tuple[PathKind, Path]:
    """With the path to open. A damaged file goes by its suffix, so its own reader explains it."""
    if folder := class_folder_at(path):
        return "class folder", folder
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied.
        return "folder", path
    with reading(path), path.open("rb") as file:
        start = file.read(4096)
    if start.startswith(b"SQLite format 3\0"):
        return "bank", path
    if is_progress(start):
        return "progress", path
    return _BY_SUFFIX.get(path.suffix.lower(), "questions"), path
