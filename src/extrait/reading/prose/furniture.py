"""Page furniture: running headers, running footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extrait.reading.prose.marks import is_closed

_PAGE_NUMBER = (
    r"(?i)[-–—\[ ]{0,4}(?:(?:page|p\.|seite) ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|of|sur|von) ?\d{1,4})?[-–—\] ]{0,4}"
)
# Left and right pages often differ, so a header comes back within two pages.
_REACH = 2


def running_lines(margins: Sequence[Sequence[str]]) -> list[set[str]]:
    """Return, of each page's outermost lines, those that are furniture.

    They are page numbers, and lines that a nearby page has too, but for the page's number.
    """
    pages_of: defaultdict[str, set[int]] = defaultdict(set)
    keys = [[(line, _keys(line, page)) for line in lines] for page, lines in enumerate(margins)]
    for page, lines in enumerate(keys):
        for _, variants in lines:
            for key in variants:
                pages_of[key].add(page)

    def comes_back(line: str, key: str, page: int) -> bool:
        pages = pages_of[key]
        is_near = any(page + step in pages or page - step in pages for step in (1, _REACH))
        # A sentence may end two pages by chance, but hardly half of them.
        return is_near and (not is_closed(line) or 2 * len(pages) >= len(margins))

    return [
        {
            line
            for line, variants in lines
            if re.fullmatch(_PAGE_NUMBER, line)
            or any(comes_back(line, key, page) for key in variants)
        }
        for page, lines in enumerate(keys)
    ]


def _keys(line: str, page: int) -> list[str]:
    """Return the line, and the line with each number counted from its page."""
    line = " ".join(line[:200].split())
    return [line] + [
        f"{line[: number.start()]}#{int(number[0]) - page}#{line[number.end() :]}"
        for number in re.finditer(r"\d{1,4}", line)
    ]
