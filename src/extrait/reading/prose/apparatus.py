"""What surrounds a document's prose: authors, contents, reference lists and licences.

These are known by where they stand, so each rule sees all the blocks. It yields the places of
those that it rules out.
"""

import re
from collections.abc import Iterator, Sequence

from extrait.document import HEADING, OTHER, PROSE, Block, Kind
from extrait.reading.prose import headings
from extrait.reading.prose.kinds import YEAR, word_share
from extrait.reading.prose.marks import capital_share, is_closed

_CITATION = rf"""(?x)
    ^\[\w{{1,12}}\] | ^[\^↑] | https?:// | \bdoi\b | \barXiv\b | \bISBN\b | \bRetrieved\b
    | \b(?:pp?|[Vv]ol|[Ee]ds?)\.\ ?\d | \bpages\ \d | \d\ ?\(\d+\)\ ?[:,] | \d:\ ?\d+[-–]\d
    | [.,]\ \(?{YEAR}\)?[.;:] | \({YEAR}\)[.,:] | ,\ {YEAR}\)?\.?$ | \w,\ [A-Z]\.[,:\ ]"""
_EMAIL = r"[\w}]@[\w-]+\.\w"
_AFFILIATION = r"Universi|Institut|Laborato|D[eé]part[e]?ment|School of|College|CNRS"
_NOTICE = r"""(?x)
    ll\ rights\ reserved | ous\ droits\ réservés | lle\ Rechte\ vorbehalten
    | ^(?:Th(?:is|e)|Ce|Le\ présent|Document|Except|Sauf)[^.]{0,80}
      (?:licensed|published|distributed|publié|diffusé|disposition)[^.]{0,40}\ (?:under|sous)
      \ [^.]{0,40}(?:Licen[cs]e|Creative\ Commons)
    | not\ (?:necessarily\ (?:reflect|represent)|reflect\ the\ (?:official\ )?position\ of)
    | engagen?t\ que\ (?:leurs?|son|ses)\ auteur
    | Permission\ (?:is\ granted\ )?to\ (?:make|copy)"""
_GUTENBERG_START = r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
_GUTENBERG_END = r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg"
_GUTENBERG_CREDITS = ("Produced by", "E-text prepared", "This eBook was", "Transcribed from")

_LONGEST_NAME = 45
# Authors and their addresses come within this many characters of the start.
_FRONT_MATTER = 2500
# A block of this length that reads as prose is no stray piece of a list.
_PARAGRAPH = 250
# Shorter documents have no title pages.
_BOOK = 20_000
_TITLE_PAGE_LINE = 90
_FEWEST_TITLES = 4
# After this many blocks in a row that are not plainly entries, a list is over.
_MOST_PENDING = 30
# Notes and biographies open past this share of the text; earlier, the name means something else.
_END_MATTER = 0.6
# Entries are names and titles: they have more capitals than prose, even in German.
_CAPITALS_IN_ENTRY = 0.5
_CAPITALS_IN_ADDRESS = 0.8
_WORDS_IN_PROSE = 0.6


def without_apparatus(text: str, blocks: Sequence[Block]) -> Sequence[Block]:
    """Return the blocks, with those that are apparatus marked OTHER."""
    if len(blocks) < 2:
        return blocks
    ruled_out = {*_authors(text, blocks), *_notices(text, blocks), *_gutenberg(text, blocks)}
    ruled_out |= set(_title_pages(text, blocks, ruled_out))
    reached = 0
    for place, (start, end, kind, _) in enumerate(blocks):
        if end - start > _LONGEST_NAME or place < reached or not _may_name(text[start:end], kind):
            continue
        name = headings.heading_name(text[start:end])
        rule = next((rule for names, rule in _SECTIONS if name in names), None)
        for reached in rule(text, blocks, place + 1) if rule else ():
            ruled_out.add(reached)
    if not ruled_out:
        return blocks
    return [
        Block(block.start, block.end, OTHER) if place in ruled_out else block
        for place, block in enumerate(blocks)
    ]


def _may_name(block: str, kind: Kind) -> bool:
    return kind is HEADING or (kind is not OTHER and block.count(" ") < 3)


def _authors(text: str, blocks: Sequence[Block]) -> Iterator[int]:
    """Yield addresses before the first paragraph and, if an abstract follows, the names too."""
    front: list[int] = []
    for place, (start, end, kind, _) in enumerate(blocks):
        if start > _FRONT_MATTER or end - start > 2 * _PARAGRAPH:
            return
        block = text[start:end]
        is_sentence = kind is PROSE and is_closed(block)
        if is_sentence and "@" not in block and block.count(",") < 2:
            return
        if kind is HEADING and place > 1 and headings.heading_name(block) == "abstract":
            yield from front
            return
        if (place or kind is not HEADING) and _is_address(block, is_sentence):
            yield place
        elif is_sentence:
            return
        elif place:
            front.append(place)


def _is_address(block: str, is_sentence: bool) -> bool:
    if "@" in block and not is_sentence:
        return re.search(_EMAIL, block) is not None
    if "," not in block or not re.search(_AFFILIATION, block):
        return False
    return capital_share(re.findall(r"\w{4,}", block)) > _CAPITALS_IN_ADDRESS


def _title_pages(text: str, blocks: Sequence[Block], ruled_out: set[int]) -> Iterator[int]:
    """Yield the short lines of a long document's first pages, which are mostly titles and names."""
    if len(text) < _BOOK:
        return
    short: list[int] = []
    titles: list[int] = []
    for place, (start, end, kind, _) in enumerate(blocks):
        if place in ruled_out:
            continue
        if start > 2 * _FRONT_MATTER or (kind is PROSE and end - start > _TITLE_PAGE_LINE):
            break
        (short if kind is PROSE else titles).append(place)
    if len(titles) >= _FEWEST_TITLES:
        yield from (place for place in short if place < titles[-1])


def _notices(text: str, blocks: Sequence[Block]) -> Iterator[int]:
    """Yield the licences and disclaimers that open or close a document with a title."""
    if blocks[0].kind is PROSE and blocks[1].kind is PROSE:
        return
    for place, (start, end, kind, _) in enumerate(blocks):
        is_outer = start < _FRONT_MATTER or place >= len(blocks) - 2
        is_short = kind is PROSE and end - start < 2 * _PARAGRAPH
        if is_outer and is_short and re.search(_NOTICE, text[start:end]):
            yield place


def _gutenberg(text: str, blocks: Sequence[Block]) -> Iterator[int]:
    if "*" not in text or "PROJECT GUTENBERG" not in text:
        return
    opening = re.search(_GUTENBERG_START, text)
    first = opening.end() if opening else 0
    closing = re.compile(_GUTENBERG_END).search(text, first)
    last = closing.start() if closing else len(text)
    for place, (start, end, _, _) in enumerate(blocks):
        is_credit = start < first + _PARAGRAPH and text.startswith(_GUTENBERG_CREDITS, start)
        if end <= first or start >= last or is_credit:
            yield place


def _references(text: str, blocks: Sequence[Block], first: int) -> Iterator[int]:
    """Yield entries until prose resumes. One short line of prose among them is a cut entry."""
    pending: list[int] = []
    in_prose = False
    for place in range(first, len(blocks)):
        start, end, kind, level = blocks[place]
        if len(pending) > _MOST_PENDING:
            return
        if kind is HEADING:
            if level and level <= blocks[first - 1].level:
                return
            if not level:
                pending.append(place)
        elif kind is PROSE and _reads_as_prose(text[start:end]):
            if in_prose or place == first or end - start > _PARAGRAPH:
                return
            pending.append(place)
            in_prose = True
        elif kind is not PROSE and pending:
            pending.append(place)
        else:
            yield from (*pending, place)
            pending, in_prose = [], False


def _reads_as_prose(block: str) -> bool:
    sample = block[: 4 * _PARAGRAPH]
    citations = len(re.findall(_CITATION, sample))
    if len(block) > _PARAGRAPH and capital_share(sample.split()) < _CAPITALS_IN_ENTRY / 3:
        return citations * _PARAGRAPH < len(sample)
    return (
        not citations
        and (is_closed(block) or len(block) > _PARAGRAPH)
        and not block[0].islower()
        and capital_share(sample.split()[1:]) < _CAPITALS_IN_ENTRY
        and word_share(sample) > _WORDS_IN_PROSE
    )


def _contents(text: str, blocks: Sequence[Block], first: int) -> Iterator[int]:
    """Yield entries up to the last one that has a page number or is listed again as a heading."""
    listed: set[str] = set()
    pending: list[int] = []
    for place in range(first, len(blocks)):
        start, end, kind, _ = blocks[place]
        if len(pending) > _MOST_PENDING:
            return
        entry = text[start:end]
        is_paged = entry[-1].isdigit() and not is_closed(entry)
        if kind is PROSE and not is_paged and (is_closed(entry) or len(entry) > _PARAGRAPH):
            if entry[-1] != "?":
                return
        elif kind is HEADING and not is_paged and headings.heading_name(entry) in listed:
            yield from pending
            return
        listed.add(headings.heading_name(entry.rstrip("0123456789. \t")))
        pending.append(place)
        if is_paged:
            yield from pending
            pending = []


def _end_matter(text: str, blocks: Sequence[Block], first: int) -> Iterator[int]:
    if blocks[first - 1].start < _END_MATTER * len(text):
        return
    for place in range(first, len(blocks)):
        if blocks[place].kind is HEADING:
            return
        yield place


def _keywords(text: str, blocks: Sequence[Block], first: int) -> Iterator[int]:
    for start, end, kind, _ in blocks[first : first + 1]:
        is_short = kind is not HEADING and end - start < 2 * _PARAGRAPH
        if is_short and re.search("[,;·]", text[start:end]) and ". " not in text[start:end]:
            yield first


def _catalogue_entry(text: str, blocks: Sequence[Block], first: int) -> Iterator[int]:
    for start, end, kind, _ in blocks[first : first + 1]:
        if kind is not HEADING and end - start < 3 * _PARAGRAPH:
            yield first


_SECTIONS = (
    (headings.CATALOGUING, _catalogue_entry),
    (headings.REFERENCES, _references),
    (headings.CONTENTS, _contents),
    (headings.END_MATTER, _end_matter),
    (headings.KEYWORDS, _keywords),
)
