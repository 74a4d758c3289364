"""Cuts a GIFT file into its questions, also where blank lines are missing or misplaced."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

ESCAPED = "~=#{}:\\"
# An escaped sign is swapped for a Unicode noncharacter until the structure has been read.
_HIDDEN = {sign: chr(0xFDD0 + number) for number, sign in enumerate(ESCAPED)}
_SHOWN = str.maketrans({hidden: sign for sign, hidden in _HIDDEN.items()})
_ANY_HIDDEN = re.compile(f"[{''.join(_HIDDEN.values())}]")
_ESCAPE = re.compile(r"\\([~=#{}:\\])")
_BRACE = re.compile(r"[{}]")
OPENS_ANSWERS = re.compile(
    r"\{(?:(?<![\\^_]\{)\s*+(?:[~=]|\Z|#\s*+[-=\d])|(?<![\\^\w}]\{)\s*+(?:T|F|TRUE|FALSE)\s*+[#}])"
)
"""Not the braces of a formula, such as \\mathrm{T}."""
_TITLE_ONLY = re.compile(r"::(?:(?!::).)*+::")


@dataclass
class Block:
    line: int
    lines: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    depth: int = 0
    opened: bool = False
    answered: bool = False
    complete: int = 0
    """How many lines it had when one ended by closing its answers."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def shown(text: str) -> str:
    return text.translate(_SHOWN) if _ANY_HIDDEN.search(text) else text


def blocks(text: str) -> Iterator[Block]:
    block: Block | None = None
    comments: list[str] = []
    after_blank = False
    for number, raw in enumerate(text.split("\n"), 1):
        line = _ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], raw) if "\\" in raw else raw
        bare = line.strip()
        if not bare:
            after_blank = True
            continue
        if bare.startswith("//"):
            inside = block is not None and not after_blank and (block.depth or not block.opened)
            (block.comments if block and inside else comments).append(raw)
            continue
        if block is None or _starts_anew(block, bare, after_blank):
            if block:
                yield block
            block = Block(number)
        elif after_blank:
            block.lines.append("")
        elif block.complete and not block.depth and (comments or OPENS_ANSWERS.search(bare)):
            # The next question, with no blank line before it.
            stem = block.lines[block.complete :]
            del block.lines[block.complete :]
            yield block
            block = Block(number - len(stem), stem)
        block.lines.append(line)
        block.comments += comments
        comments, after_blank = [], False
        if "{" in line or "}" in line:
            _follow_braces(block, bare)
    if block:
        yield block


def _follow_braces(block: Block, line: str) -> None:
    block.opened = True
    block.answered = block.answered or bool(OPENS_ANSWERS.search(line))
    for brace in _BRACE.findall(line):
        block.depth = max(block.depth + (1 if brace == "{" else -1), 0)
    if block.answered and not block.depth and line.endswith("}"):
        block.complete = len(block.lines)


def _starts_anew(block: Block, line: str, after_blank: bool) -> bool:
    if line.startswith("$CATEGORY:") or block.lines[0].lstrip().startswith("$CATEGORY:"):
        return True
    if line.startswith("::") and (block.opened or after_blank):
        return True
    if block.depth:  # Blank lines may stand inside the braces; but a brace may be missing.
        return after_blank and line[0] not in "~=#}" and bool(OPENS_ANSWERS.search(line))
    if not after_blank:
        return False
    if block.opened:
        return True
    title_only = len(block.lines) == 1 and _TITLE_ONLY.fullmatch(block.lines[0].strip())
    return not (title_only or OPENS_ANSWERS.match(line))


def brace_groups(text: str) -> list[tuple[int, int]] | None:
    """Where each outermost pair of braces starts and ends, or None if one is left open."""
    groups, depth, start = [], 0, 0
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            start = start if depth else brace.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                groups.append((start, brace.end()))
    return None if depth else groups
