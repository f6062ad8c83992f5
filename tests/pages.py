"""Finds the examples and the links in a page of the manual."""

import re
import shlex
from textwrap import dedent
from typing import NamedTuple

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_BLOCK = re.compile(
    r"(?P<mark><!-- not run: [^\n]+ -->\s*)?"
    r"^ *```(?P<language>\w*)\n(?P<text>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
_PROGRAM = re.compile(r"(^|[|;&(]|\bdo )\s*(lifegame|python life\.py|python -m lifegame)(?=\s|$)")


class Block(NamedTuple):
    language: str
    text: str
    line: int
    runs: bool


class Command(NamedTuple):
    """A line of shell, with the program spelt `lifegame`, and what the page says it prints."""

    line: str
    output: str | None

    @property
    def arguments(self):
        lexer = shlex.shlex(self.line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = [*lexer, ";"]
        words = words[words.index("lifegame") + 1 :]
        return words[: next(i for i, word in enumerate(words) if word[:1] in set("|<>&;)"))]


def blocks(page):
    return [
        Block(
            found["language"],
            dedent(found["text"]),
            line=page.count("\n", 0, found.start("text")),
            runs=not found["mark"],
        )
        for found in _BLOCK.finditer(page)
    ]


def commands(block):
    """The lines of an sh or console block that start the program."""
    text = block.text.replace("\\\n", "")
    if block.language == "console":
        parts = [part.partition("\n") for part in re.split(r"(?m)^\$ ", text)[1:]]
        lines = [(line, output) for line, _, output in parts]
    else:
        lines = [(line, None) for line in text.splitlines() if block.language == "sh"]
    return [
        Command(_PROGRAM.sub(r"\1 lifegame", line).strip(), output)
        for line, output in lines
        if _PROGRAM.search(line.partition("#")[0])
    ]


def local_links(page):
    """Each as a path and an anchor, of which either may be empty."""
    prose = re.sub(r"`[^`\n]*`", "", _BLOCK.sub("", page))
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose)
    return [target.partition("#")[::2] for target in targets if ":" not in target]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", _BLOCK.sub("", page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
