"""Sentence boundaries: one regex finds the end marks, and a few rules judge each."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from extrait.document import Span
from extrait.text.language import Language, detect_language, get_language

END_MARKS = ".!?…。！？｡؟۔।॥։።"
CLOSERS = "\"'”’»“)]）」』】*_"

_SURE_MARKS = frozenset("。！？｡؟۔।॥։።")
# These end a sentence only before a word that only a sentence capitalises.
_WEAK_MARKS = ";)>"
_OPENERS = "\"'“‘«„([¿¡*_—–-"
_BOUNDARY = re.compile(
    rf"""[{END_MARKS}{_WEAK_MARKS}](?!(?<=\.)[0-9a-z])(?:
        # The usual cases, judged at a glance. A capital follows a quotation, a question, or a
        # full stop after a word, a bracket or a year.
        (?: (?<=[.!?])["”] | (?<=[!?])
          | (?<=(?P<ending>[a-zà-ÿ]{{3}}|..[)\]%€»"]|[A-Z]{{3}}|(?<=\d)\d{{3}})\.) )
        (?P<space>\s++)(?=["“]?[A-ZÀ-Ý])
      | (?: (?<![{_WEAK_MARKS}])[{END_MARKS}]*+(?:\ \.(?!\w))*+
          | (?=\s++[A-ZÀ-Ý][a-zà-ÿ]++(?:['’]|\s)[a-zà-ÿ]) )
        (?P<closers>(?:
            [”’»)\]）」』】]
          | ["'“*_]++(?!\w)             # these also open, but then touch the next word
          | \s{{1,3}}[»”](?!\w)          # French spacing
          | \[\d[\d,–\ -]{{0,20}}\]       # a citation
        )*+)
        (?P<gap>\s*+)
    )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(rf"[{re.escape(_OPENERS)}\s]{{0,6}}(\w{{0,30}})(\.?)")
# What joins an abbreviation to the word before it: "l'art.", "(AP)U.S.", "then-Sen.".
_GLUED = re.compile(r"['’]|(?:[)\]—]|--)(?=[^\W\d])|[-/:](?=[A-Z][a-z.])")
_ENUMERATOR = re.compile(r"(?:\d{1,3}\.)*(?:\d{1,3}|[a-zA-Z]|[IVX]{1,5})")
_NEXT_ITEM = re.compile(r"\(\w\) [a-z]")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]")
_ADDRESS = re.compile(r"[/@_\\=`]|\w\.\w")
_CAPITALISED = re.compile(r"([^\W\d_])(?!\.)([^\W\d_]*+)(?![\d(/@_]|\.\w)")
_LONGEST_WORD = 40
# Titles when capitalised ("Ms.", "MM."), but units in lower case.
_UNITS = ("ms", "mm")

# Past this many characters, a stretch with hardly a comma is speech or a dump, not a sentence.
_RUN_ON = 400
_CHARACTERS_A_PAUSE = 250
# No sentence is longer than this, however it is punctuated.
_LONGEST = 2500
_PIECE = 140
_PAUSES = ",;:，、；،"
# Where to cut a run-on, best first: at a pause, then before a word that opens a clause.
_GOOD_CUTS = (
    re.compile(r"[;；]\s*|\s*\n\s*"),
    re.compile(r"[,:]\s+|[，、،]\s*"),
    re.compile(
        r"\s+(?=(?:so|but|then|now|when|if|because|first|next|okay|and (?:then|so|we|i)"
        r"|mais|donc|alors|puis|ensuite|quand|parce)\s)",
        re.IGNORECASE,
    ),
)
_ANY_CUT = r"\s+|(?=[\u3041-\u3096\u4e00-\u9fff])"  # slow to compile, and seldom needed


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """Return the sentences of a short text, such as a summary, where a line end also ends one."""
    lines = (line.span() for line in re.finditer(r"[^\r\n]+", text))
    spans = sentence_spans(text, lines, language or detect_language(text))
    return [text[start:end] for start, end in spans]


def sentence_spans(text: str, blocks: Iterable[Span], language: str) -> list[Span]:
    """Return the offsets of the sentences within each block, with no white space at their ends."""
    rules = get_language(language)
    doubtful = _abbreviation_endings(language)
    spans: list[Span] = []
    for start, end in blocks:
        if start < end and (text[start].isspace() or text[end - 1].isspace()):
            block = text[start:end]
            start, end = end - len(block.lstrip()), start + len(block.rstrip())
        for boundary in _BOUNDARY.finditer(text, start, end):
            stop, after = boundary.span("space")
            if stop < 0 or boundary["ending"] in doubtful:
                after = boundary.end()
                if after == end or not _ends_sentence(text, start, boundary, rules):
                    continue
                stop = max(stop, boundary.start("gap"))
            _add(spans, text, start, stop)
            start = after
        _add(spans, text, start, end)
    return spans


@cache
def _abbreviation_endings(language: str) -> frozenset[str]:
    """Return the three letters before a full stop that call for a closer look."""
    rules = get_language(language)
    words = rules.titles | rules.abbreviations | rules.numbered
    endings = {word[-3:] for word in words} | set(map("".join, product("ivx", repeat=3)))
    return frozenset({*endings, *map(str.upper, endings)})


def _add(spans: list[Span], text: str, start: int, end: int) -> None:
    if end - start > _RUN_ON and _is_run_on(text[start:end]):
        spans.extend(piece for piece in _pieces(text, start, end) if _has_word(text, *piece))
    elif start < end and (text[start].isalnum() or _has_word(text, start, end)):
        spans.append((start, end))


def _has_word(text: str, start: int, end: int) -> bool:
    return any(map(str.isalnum, text[start:end]))


def _ends_sentence(text: str, start: int, boundary: re.Match[str], rules: Language) -> bool:
    at, after = boundary.span()
    ending, space, closers, gap = boundary.groups("")
    mark, gap = (".", space) if ending else (text[at : boundary.start("closers")], gap)
    if mark[-1] in _SURE_MARKS:
        # Japanese goes on after a quotation with a particle: 「行く。」と言った。
        return not (closers and text[after] in "とっのをがはにでも、，")
    before = text[max(start, at - _LONGEST_WORD) : at].rsplit(None, 1)
    token = before[-1] if before else ""
    word = _GLUED.split(token)[-1].lstrip(_OPENERS)
    if not gap:
        return text[at - 1 : at].strip() != "" and _is_missing_space(
            text, after, token, word, rules
        )
    following = _NEXT_WORD.match(text, after)
    assert following is not None  # every part of the pattern is optional
    next_word = following[1]
    if mark in _WEAK_MARKS:
        is_marker = mark == ")" and (len(word) < 3 or word.isdigit() or set(word) <= set("ivxIVX"))
        return not is_marker and _opens_sentence(following, rules)
    if text[after] in ",;:%)]" or (mark == "?" and _NEXT_ITEM.match(text, after)):
        return False
    spaced = text[at - 1].isspace()
    if mark == "." and not closers:
        if len(before) == 1 and _ENUMERATOR.fullmatch(token):
            return False
        lower = word.lower()
        if lower in rules.titles:
            return word in _UNITS and _opens_sentence(following, rules)
        if lower in rules.numbered and (next_word[:1].isdigit() or next_word[1:].isdigit()):
            return False
        if lower in rules.abbreviations or _is_initial_or_ordinal(word, spaced, rules):
            return _opens_sentence(following, rules)
    if not next_word.islower():
        return True
    is_informal = text[start].islower()
    if closers or mark[-1] == "…" or mark.startswith(("..", ". .")):
        return is_informal and mark == "." and not word.endswith(("etc", "al"))
    # Before a lower-case word, only a writer who does without capitals has ended a sentence.
    is_whole_word = not spaced and len(word) > (3 if word.islower() else 6)
    return is_informal or "\n" in gap or (spaced and mark == ".") or is_whole_word or len(mark) > 1


def _is_initial_or_ordinal(word: str, spaced: bool, rules: Language) -> bool:
    if spaced:
        return False
    if word.isdigit():
        return rules.ordinals and len(word) <= 2
    if len(word) == 1:
        return word.lower() != word.upper()
    return "." in word and _DOTTED.fullmatch(word) is not None


def _opens_sentence(following: re.Match[str], rules: Language) -> bool:
    """Tell whether the word after an abbreviation is one that only a sentence capitalises."""
    word, dot = following.groups()
    is_initial = len(word) == 1 and dot
    return word[:1].isupper() and not is_initial and word.lower() in rules.stop_words


def _is_missing_space(text: str, after: int, token: str, word: str, rules: Language) -> bool:
    """Tell "ended.Then" from "3.5", "example.com/Page" and "os.Open(name)"."""
    if "\u3040" <= text[after] <= "\u9fff":
        return not token[-1:].isdigit() and text[after - 1] != "."
    following = _CAPITALISED.match(text, after)
    if not following or not following[1].isupper() or _ADDRESS.search(token):
        return False
    is_word = following[2].islower() or following[0].lower() in rules.stop_words
    lower = word.lower()
    return (
        is_word
        and len(word) > 1
        and lower not in rules.titles
        and lower not in rules.abbreviations
        and (not word.isupper() or following[0].lower() in rules.stop_words)
    )


def _is_run_on(stretch: str) -> bool:
    if len(stretch) > _LONGEST:
        return True
    ends = stretch.rstrip(CLOSERS)[-1:] in END_MARKS
    pauses = sum(map(stretch.count, _PAUSES))
    # A stretch that opens with a capital and ends with a mark was written as one sentence.
    is_written = ends and not stretch[0].islower() and len(stretch) < 2 * _RUN_ON
    return not is_written and pauses * _CHARACTERS_A_PAUSE < len(stretch)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a run-on between words, into pieces about as long as a sentence."""
    while end - start > 1.5 * _PIECE:
        low, high = start + _PIECE // 2, start + _PIECE * 5 // 4
        good_cuts = (pattern.search(text, low, high) for pattern in _GOOD_CUTS)
        cut = next(filter(None, good_cuts), None) or re.compile(_ANY_CUT).search(text, low, end)
        if cut is None:
            break
        yield start, start + len(text[start : cut.end()].rstrip())
        start = cut.end()
        while text[start].isspace():
            start += 1
    yield start, end
