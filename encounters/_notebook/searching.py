"""Searching every page of a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass

from encounters._notebook.outline import Scene, first_line, plain, scenes_of
from encounters._notebook.pages import Page
from rulebook._text import fold

AROUND = 12  # words of an excerpt, on each side of the first that was looked for


@dataclass(frozen=True)
class Found:
    page: Page
    scene: Scene
    line: int
    excerpt: list[tuple[str, bool]]  # each word, and whether it was looked for


def search(pages: list[Page], query: str) -> Iterator[Found]:
    """Each scene that holds all the words, whatever their case or accents, at the passage that holds most."""
    wanted = fold(query).replace('"', " ").split()
    for page in pages:
        if not (wanted and _count(wanted, page.text) == len(wanted)):
            continue
        for scene in scenes_of(page.text):
            if _count(wanted, scene.text) == len(wanted):
                best = max(scene.tokens, key=lambda token: _count(wanted, plain(token)))
                yield Found(page, scene, first_line(best) or scene.line, _excerpt(plain(best), wanted))


def _count(wanted: list[str], text: str) -> int:
    folded = fold(text)
    return sum(word in folded for word in wanted)


def _excerpt(text: str, wanted: list[str]) -> list[tuple[str, bool]]:
    words = text.split()
    at = next((at for at, word in enumerate(words) if _count(wanted, word)), 0)
    start, end = max(at - AROUND, 0), at + AROUND + 1
    shown = ["…"] * (start > 0) + [word[:60] for word in words[start:end]] + ["…"] * (end < len(words))
    return [(word, bool(_count(wanted, word))) for word in shown]
