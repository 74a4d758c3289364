"""A question on one line of a list, where its first words must tell it from the others."""

import re

from desktop_elo.domain.question import TextFormat
from desktop_elo.markup.page import render

_BLOCKS = {
    "markdown": re.compile(r"^```.*?^```|^\|[^\n]*|^\*\*\w+\*\*$", re.MULTILINE | re.DOTALL),
    "html": re.compile(r"<(table|pre)\b.*?</\1>", re.IGNORECASE | re.DOTALL),
}
_LONGEST_REORDERED = 5000
_DEEPEST = 4
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}(?=([\w(√^])?)")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")
_SMALL = {
    "^": dict(zip("0123456789+-nx", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ", strict=True)),
    "_": dict(zip("0123456789+-n", "₀₁₂₃₄₅₆₇₈₉₊₋ₙ", strict=True)),
}
_ROOT = re.compile(r"√(?:\[(\w+)\])?\{([^{}]*)\}")
_DEGREES = re.compile(r"\^(?:∘|\{∘\})")
_FUNCTION = re.compile(r"\\((?:arc)?(?:sin|cos|tan)h?|sec|cot|log|ln|exp|lim|min|max)(?![a-z])")
_COMMAND = re.compile(r"\\(?:left|right|text|mathrm|[,;!])(?![a-zA-Z])|(\\[a-zA-Z]+)")


def gist(text: str, text_format: TextFormat) -> str:
    """All of the text, but with its sentences before its tables and code, and LaTeX as signs."""
    blocks = _BLOCKS.get(text_format)
    if blocks and len(text) <= _LONGEST_REORDERED:
        moved = "\n".join(match[0] for match in blocks.finditer(text)).replace("**\n", "**\n\n")
        text = f"{blocks.sub('', text)}\n\n{moved}"
    page = render(text, text_format)
    line = page.text
    sources = {" ".join(formula.source.split()) for formula in page.formulas}
    for source in sorted(sources, key=len, reverse=True):  # One may be part of another.
        line = line.replace(source, _as_signs(source))
    return line


def _as_signs(latex: str) -> str:
    line = _DEGREES.sub("°", _COMMAND.sub(_sign, _FUNCTION.sub(r"\1", latex)))
    for _ in range(_DEEPEST):  # Each pass takes the innermost braces.
        line = _FRACTION.sub(_ratio, _ROOT.sub(_root, _SCRIPT.sub(_script, line)))
    return re.sub(r"\\([{}])", r"\1", line)


def _ratio(match: re.Match[str]) -> str:
    ratio = f"{_held(match[1])}/{_held(match[2])}"
    return f"({ratio})" if match[3] else ratio  # Or half of x would read as 1/2x.


def _root(match: re.Match[str]) -> str:
    return (f"^{{{match[1]}}}" if match[1] else "") + f"√{_held(match[2])}"


def _held(part: str) -> str:
    return part if part.isalnum() else f"({part})"


def _script(match: re.Match[str]) -> str:
    small, part = _SMALL[match[1]], match[2] or match[3] or ""
    if small.keys() >= set(part):
        return "".join(map(small.__getitem__, part))
    return match[1] + _held(part)


def _sign(match: re.Match[str]) -> str:
    from latex2mathml.symbols_parser import convert_symbol

    if not match[1]:
        return ""
    code = convert_symbol(match[1])
    return chr(int(code, 16)) if code else match[0]
