"""The pages that a user asks for."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import index

from extrait.document import Document
from extrait.errors import OptionError
from extrait.reading.assembly import without_stretches

_RANGE = r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?"


def page_numbers(pages: str | Iterable[int], count: int, source: str) -> set[int]:
    """Return the pages that "3-10,12", "7-" or an iterable of numbers names, out of `count`."""
    if not count:
        raise OptionError(f"{source}: has no pages to choose from. Leave out the page range.")
    chosen: set[int] = set()
    for first, last in _parsed(pages, count) if isinstance(pages, str) else _listed(pages):
        if first < 1 or last > count:
            raise OptionError(
                f"{source}: has no page {first if not 1 <= first <= count else last}. "
                f"Choose from 1 to {count}."
            )
        chosen.update(range(first, last + 1))
    if not chosen:
        raise OptionError(f"{source}: no page was chosen. Choose from 1 to {count}.")
    return chosen


def page_list(numbers: Iterable[int]) -> str:
    """Return "3-5, 9" for those pages."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def _parsed(pages: str, count: int) -> Iterator[tuple[int, int]]:
    for part in pages.split(","):
        found = re.fullmatch(_RANGE, part)
        if not found or (found[3] and int(found[3]) < int(found[1])):
            raise OptionError(f'"{pages}" is not a page range. Write it as 3-10,12.')
        first = int(found[1])
        yield first, int(found[3]) if found[3] else max(first, count) if found[2] else first


def _listed(pages: Iterable[int]) -> Iterator[tuple[int, int]]:
    try:
        for page in pages:
            yield index(page), index(page)
    except TypeError:
        raise OptionError(f'{pages!r} is not a page range. Give "3-10,12" or [3, 4].') from None


def only_pages(document: Document, numbers: set[int]) -> Document:
    """Return the document with only the sentences that start on these pages."""
    ends = [start for start, _ in document.pages[1:]] + [len(document.text)]
    others = [
        (start, end)
        for (start, number), end in zip(document.pages, ends, strict=False)
        if number not in numbers
    ]
    return without_stretches(document, others)
