"""Which lines of a page make a paragraph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from extrait.reading.formats.pdf.lines import Line
from extrait.reading.prose.kinds import is_caption, is_contents_entry
from extrait.reading.prose.marks import LIST_MARKER, is_closed, is_cut_address, is_left_hanging

_SAME_SIZE = 0.07
# Lines further apart than this many times the usual are in different paragraphs.
_PARAGRAPH_GAP = 1.25
# In ems, the usual distance between lines, and the widest at which they are still read together.
_SINGLE_SPACING = 1.2
_WIDEST_SPACING = 2.6
_INDENT = 0.6
_DISPLAY_INDENT = 4
_EMS_A_CHARACTER = 0.55
# The lines this far above and below show where a column's right edge is.
_NEIGHBOURS = 3
# A line narrower than this share of the body's is not running text that reached its margin.
_NARROW = 0.4
_SHORT = 0.8
_MOSTLY_CODE = 0.8


@dataclass(frozen=True)
class Body:
    """How a document's running text is set."""

    size: float
    spacing: float
    """From one line to the next, in ems."""
    width: float
    is_typewritten: bool
    """Whether all of it is monospaced, so that this says nothing of code."""

    @classmethod
    def of(cls, pages: Sequence[Sequence[Line]]) -> "Body":
        lines = [line for page in pages for line in page]
        code = sum(len(line.text) for line in lines if line.is_code)
        is_typewritten = code > _MOSTLY_CODE * sum(len(line.text) for line in lines)
        text = [line for line in lines if is_typewritten or not line.is_code]
        sizes: Counter[float] = Counter()
        for line in [line for line in text if "\t" not in line.text] or text:
            sizes[round(line.size, 1)] += len(line.text)
        size = max(sizes, key=sizes.__getitem__, default=1.0)
        text = [line for line in text if is_same_size(line.size, size)]
        steps = Counter(
            round((line.bottom - following.bottom) / line.size, 1)
            for line, following in pairwise(text)
            if following.text[0].islower() and (line.bottom - following.bottom) / line.size > 0.8
        )
        spacing = max(steps, key=steps.__getitem__, default=_SINGLE_SPACING)
        widths = sorted(line.right - line.left for line in text) or [0.0]
        return cls(
            size,
            min(max(spacing, _SINGLE_SPACING), _WIDEST_SPACING),
            widths[len(widths) * 2 // 3],
            is_typewritten,
        )


@dataclass
class Paragraph:
    lines: list[Line]
    text: str
    """A line a line."""
    is_code: bool
    ends_full: bool
    """Whether its last line reaches the margin, as it does when the paragraph goes on elsewhere."""

    @property
    def width(self) -> float:
        return max(line.right - line.left for line in self.lines)


def is_same_size(size: float, other: float) -> bool:
    return abs(size - other) <= _SAME_SIZE * other


def paragraphs_of(lines: Sequence[Line], body: Body) -> Iterator[Paragraph]:
    first = 0
    for place in range(len(lines)):
        if place + 1 < len(lines) and _runs_on(lines, first, place, body):
            continue
        own = list(lines[first : place + 1])
        is_code = not body.is_typewritten and all(line.is_code for line in own)
        text = "\n".join(line.text for line in own)
        yield Paragraph(own, text, is_code, _is_full(lines, place, 10, body))
        first = place + 1


def has_columns(line: Line) -> bool:
    """Tell a table's row from a line whose only gap follows its number or its bullet."""
    return "\t" in line.text[6:] or line.text.count("\t") > 1


def _runs_on(lines: Sequence[Line], first: int, place: int, body: Body) -> bool:
    line, following = lines[place], lines[place + 1]
    step = (line.bottom - following.bottom) / max(line.size, following.size)
    if not 0 < step <= _PARAGRAPH_GAP * body.spacing:
        return False
    if following.left > line.right or following.right < line.left:
        return False
    is_same_type = line.size == following.size and not (
        line.is_code or line.is_bold or following.is_code
    )
    is_unbroken = (
        following.text[0].islower()
        and following.text[:2].isalpha()
        and (line.text[-1].isalpha() or line.text[-1] in ",-")
    )
    if (
        is_same_type
        and is_unbroken
        and abs(following.left - line.left) < line.size
        and place > first
    ):
        # Most lines are plainly in mid-sentence, and need none of the rules below.
        return True
    closed = is_closed(line.text) and not is_cut_address(line.text, following.text)
    is_mid_sentence = not closed and (following.text[0].islower() or is_left_hanging(line.text))
    word = len(following.text.split(None, 1)[0])
    if line.is_code != following.is_code and not body.is_typewritten:
        # A command or an address may take a whole line of a sentence.
        is_in_prose = not lines[first].is_code and not closed and line.text[-1] != ":"
        return is_in_prose and _is_full(lines, place, word, body)
    if line.is_code and lines[first].is_code and not body.is_typewritten:
        return True
    if not is_same_size(following.size, line.size) or line.is_bold != following.is_bold:
        is_close = abs(following.size - line.size) < 0.3 * line.size or line.is_bold
        is_heading = place == first and line.is_bold and not following.text[0].islower()
        return (
            is_mid_sentence and is_close and not is_heading and _is_full(lines, place, word, body)
        )
    if has_columns(line) or has_columns(following):
        # Justified text has wide gaps too, before a long word.
        return is_mid_sentence and place > first and _is_full(lines, place, 0, body)
    if is_contents_entry(line.text) or (closed and is_caption(following.text)):
        return False
    if LIST_MARKER.match(following.text):
        is_number = following.text[0] in "(—–-" or following.text[0].isalnum()
        is_in_list = LIST_MARKER.match(lines[first].text) is not None
        may_go_on = is_number and not is_in_list and not closed and line.text[-1] not in ":;"
        return may_go_on and _is_full(lines, place, word, body)
    indent = (following.left - line.left) / line.size
    if line.is_bold or line.size > body.size * (1 + _SAME_SIZE):
        return not (following.text[0].isdigit() and "." in following.text[:3])
    if indent > _DISPLAY_INDENT and not _is_full(lines, place, word, body):
        return False
    if closed and ((indent > _INDENT and place > first) or following.bold_opening):
        return False
    if is_mid_sentence:
        return True
    # The longest of a few short lines, as in a list whose bullets are drawn, only seems full.
    is_longest = following.right < line.right - _DISPLAY_INDENT * line.size
    is_short = line.right - line.left < _SHORT * body.width
    if place == first and is_longest and is_short and following.text[0].isupper():
        return False
    return _is_full(lines, place, word, body)


def _is_full(lines: Sequence[Line], place: int, word: int, body: Body) -> bool:
    """Tell whether a word of this many characters would not have fitted at the end of a line."""
    line = lines[place]
    if line.right - line.left < _NARROW * body.width:
        return False
    near = lines[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
    reach = _DISPLAY_INDENT * line.size
    edge = max(
        other.right
        for other in near
        if abs(other.left - line.left) <= reach and is_same_size(other.size, line.size)
    )
    return line.right + (word + 2) * _EMS_A_CHARACTER * line.size >= edge
