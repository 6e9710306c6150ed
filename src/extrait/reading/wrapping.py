"""Which line ends of a plain text lie within a block, and which close one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from extrait.document import Span
from extrait.reading.prose.headings import heading_depth
from extrait.reading.prose.kinds import is_caption, is_contents_entry, is_row
from extrait.reading.prose.marks import (
    BULLETS,
    LIST_MARKER,
    is_closed,
    is_cut_between,
    is_left_hanging,
    is_opening_word,
)
from extrait.text.language import get_language

# No one wraps wider than this; a page of small print comes close.
_WIDEST_WRAP = 150
_NARROWEST_WRAP = 18
_NARROWEST_UNPUNCTUATED_WRAP = 55
# A wrapped line reaches this share of the width once the next word is added to it. The margin
# is for text that was set in a font whose letters differ in width.
_FULL = 0.8
_CHARACTERS_A_SENTENCE = 500
_SAMPLE = 20_000
_SAMPLED_LINES = 40
_LONGEST_SPEAKER = 30


class Line(NamedTuple):
    text: str
    """Without the white space around it."""
    start: int
    is_apart: bool
    """Whether a blank line or a page break comes before it."""


@dataclass(frozen=True)
class Habits:
    """How a text is written, which says what its line ends mean."""

    width: int
    """The width at which it is hard-wrapped, or 0."""
    is_punctuated: bool
    is_dialogue: bool
    """Whether most lines open with a speaker's name."""

    @classmethod
    def of(cls, text: str, lines: Sequence[Line]) -> "Habits":
        sample = [line.text for line in lines[:_SAMPLED_LINES]]
        is_punctuated = 2 * sum(map(is_closed, sample)) > len(sample) or _has_end_marks(text)
        names = [line.partition(": ")[0] for line in sample if ": " in line[:_LONGEST_SPEAKER]]
        is_dialogue = 2 * len(names) > len(sample) and 2 * len(set(names)) <= len(names)
        return cls(_wrap_width(lines, is_punctuated), is_punctuated, is_dialogue)


def split_lines(text: str) -> list[Line]:
    lines = []
    offset, is_apart = 0, True
    for raw in text.splitlines(keepends=True):
        if line := raw.strip():
            lines.append(Line(line, offset + raw.index(line[0]), is_apart))
        is_apart = not line or raw[-1] in "\f\u2029"
        offset += len(raw)
    return lines


def block_spans(lines: Sequence[Line], habits: Habits) -> Iterator[Span]:
    first = previous = lines[0]
    for line, following in pairwise(lines):
        if following.is_apart:
            runs_on = _crosses_blank_line(first, line, following.text, habits)
        else:
            runs_on = _runs_on(first, previous.text, line, following.text, habits)
        previous = line
        if not runs_on:
            yield first.start, line.start + len(line.text)
            first = previous = following
    yield first.start, lines[-1].start + len(lines[-1].text)


def _has_end_marks(text: str) -> bool:
    sample = text[:: len(text) // _SAMPLE + 1]
    return sum(map(sample.count, ".?!。।؟")) * _CHARACTERS_A_SENTENCE > len(sample)


def _wrap_width(lines: Sequence[Line], is_punctuated: bool) -> int:
    pairs = [(line.text, after.text) for line, after in pairwise(lines) if not after.is_apart]
    if not pairs:
        return 0
    unclosed = [pair for pair in pairs if not is_closed(pair[0]) and len(pair[0]) > _NARROWEST_WRAP]
    cut = [pair for pair in unclosed if not _opens_sentence(pair[1], is_punctuated)]
    if not cut or 6 * len(cut) < sum(len(line) > _NARROWEST_WRAP for line, _ in pairs):
        return 0
    lengths = sorted(len(line) for line, _ in cut)
    if is_punctuated and any(after[0].islower() for _, after in cut):
        width = lengths[len(lengths) * 3 // 4]
        is_wrapped = sum(_reach(*pair) >= _FULL * width for pair in cut) >= 0.6 * len(cut)
    else:
        # Only the lengths can tell these lines from sentences: no next word would have fitted.
        width = max(lengths[-1], *(len(after) for _, after in cut))
        is_wrapped = sum(_reach(*pair) >= width for pair in cut) >= 0.85 * len(cut)
        # A few sentences may be of a length by chance, but not where others end with a mark.
        has_ends = is_punctuated and any(is_closed(line.text) for line in lines)
        is_wrapped &= has_ends or (len(cut) > 2 and width >= _NARROWEST_UNPUNCTUATED_WRAP)
    return width if is_wrapped and width <= _WIDEST_WRAP else 0


def _reach(line: str, following: str) -> int:
    """Return how long a line would be with the next word on it."""
    is_ideograph = "\u3000" <= following[0] <= "\u9fff"
    return len(line) + 1 + (1 if is_ideograph else len(following[:20].split()[0]))


def _opens_sentence(line: str, is_punctuated: bool) -> bool:
    """Tell whether a line opens with a capital that only the start of a sentence explains."""
    if not line[0].isupper():
        return LIST_MARKER.match(line) is not None
    word = line[:20].split()[0]
    if word.isupper() and (word != "A" or line.isupper()):
        return False
    return not is_punctuated or is_opening_word(word)


def _runs_on(first: Line, previous: str, last: Line, following: str, habits: Habits) -> bool:
    line = last.text
    closed = is_closed(line)
    if closed and not habits.width:
        return _ends_with_abbreviation(line, following)
    if _stands_alone(line) or _stands_alone(following):
        return False
    # Columns, notes and quotations are narrower than the text: their own lines give the width.
    near = max(len(previous), len(line), len(following))
    width = max(near, habits.width // 2) if near < habits.width else habits.width
    is_full = width > 0 and _reach(line, following) >= _FULL * width
    if LIST_MARKER.match(following):
        is_in_list = LIST_MARKER.match(first.text) is not None
        return (
            is_full
            and not is_in_list
            and not closed
            and line[-1] not in ":;"
            and following[0] not in "-*•"
        )
    if closed:
        is_next_label = is_caption(following) or (
            len(following) < width // 2 and not is_closed(following)
        )
        return (is_full and not is_next_label) or _ends_with_abbreviation(line, following)
    if is_left_hanging(line) and habits.is_punctuated:
        return last is not first or len(line) > _NARROWEST_WRAP or not following[0].isupper()
    if following[0].islower() or following[0] in ",;.)":
        is_heading = last is first and not line[0].islower() and heading_depth(line) > 0
        return is_full or (habits.is_punctuated and not is_heading)
    if last is first and (heading_depth(line) or line.isupper() != following.isupper()):
        return (
            is_full and len(line) >= _FULL * habits.width and not _opens_sentence(following, True)
        )
    if last is first and _opens_sentence(following, habits.is_punctuated):
        return is_full and len(line) >= _FULL * habits.width
    return is_full


def _stands_alone(line: str) -> bool:
    """Tell whether a line is a lone sign, a rule, a row, a contents entry or a "#" heading."""
    if len(line) < 3 and (line.isdigit() or line in BULLETS):
        return True
    if line[0] in "#=-_*~`" and re.match(r"#{1,6} |```|~~~|[-=_*~ ]{3,}$", line):
        return True
    return not is_closed(line) and (is_row(line) or is_contents_entry(line))


def _ends_with_abbreviation(line: str, following: str) -> bool:
    """Tell whether a full stop may not end its sentence, which the sentence rules then judge."""
    if line[-1] != "." or line[-2:-1] == " ":
        return False
    word = line[-12:].split()[-1][:-1].lstrip("(").lower()
    english, french = get_language("en"), get_language("fr")
    if word in english.titles or word in french.titles:
        return True
    is_short = word in english.abbreviations or word in english.numbered or "." in word
    return is_short and not following[0].isupper() and not LIST_MARKER.match(following)


def _crosses_blank_line(first: Line, last: Line, following: str, habits: Habits) -> bool:
    """Tell whether a sentence goes on past a blank line, as where a page or a column ended."""
    line = last.text
    if line[-1] == "." or not habits.is_punctuated or habits.is_dialogue or is_closed(line):
        return False
    if last is first:
        is_cut = is_cut_between(line, following) and (
            not heading_depth(line) or is_left_hanging(line)
        )
    else:
        is_full = min(len(line), len(following)) >= _FULL * habits.width > 0
        is_cut = is_full and line[-1].islower() and not _opens_sentence(following, True)
        is_cut = is_cut or is_cut_between(f"{first.text} {line}", following)
    return is_cut and not (
        _stands_alone(line)
        or _stands_alone(following)
        or LIST_MARKER.match(following)
        or is_caption(first.text)
        or is_caption(following)
    )
