"""Treebanks in CoNLL-U, with coreference in CorefUD's `Entity=` notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from extrait.document import Span
from extrait.errors import InputError
from extrait.reading.corpus.lines import format_suffix, read_lines

_COLUMNS = 10
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_ENTITY_FIELDS = re.compile(r"#\s*global\.Entity\s*=(.*)")
_BRACKET = re.compile(r"\(([^()]++)(\))?|([^()]++)\)")
_BRACKETS = re.compile(f"(?:{_BRACKET.pattern})++")
_PART = re.compile(r"^(.*?)(?:\[(\d+)/(\d+)\])?$")
_FIRST_WORD = re.compile(rb"^1(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}$", re.MULTILINE)
_SNIFFED_BYTES = 20_000


class Word(NamedTuple):
    lemma: str
    tag: str
    """Its universal part of speech."""
    token: int
    """Its place in `Parse.spans`. Both words of a contraction, "de" and "le", have that of "du"."""
    governor: int | None
    """The place in `Parse.words` of the word that it depends on."""
    relation: str


class Mention(NamedTuple):
    entity: str
    word: int
    """The place of its syntactic head."""


@dataclass(frozen=True)
class Parse:
    """A sentence with its annotation."""

    text: str
    spans: list[Span]
    """Its tokens, as they are written."""
    words: list[Word]
    source: str = ""
    starts_document: bool = False
    mentions: tuple[Mention, ...] = ()

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]


class _Row(NamedTuple):
    place: str
    columns: list[str]

    def misc(self, name: str) -> str | None:
        items = (item.partition("=") for item in self.columns[9].split("|"))
        return next((value for key, _, value in items if key == name), None)


def is_conllu(path: Path) -> bool:
    """Tell a treebank by its name or, if an editor saved it as text, by its first word's line."""
    if path.suffix.lower() in (".txt", ".tsv", "") and path.is_file():
        with path.open("rb") as file:
            return bool(_FIRST_WORD.search(file.read(_SNIFFED_BYTES)))
    return format_suffix(path) in (".conllu", ".conll") and not path.is_dir()


def read_conllu(path: Path) -> Iterator[Parse]:
    """Stream a file's sentences. There is at least one."""
    source, starts_document, id_field, found = path.name, True, 0, False
    for comments, rows in _blocks(path):
        for comment in comments:
            if named := _NEW_DOCUMENT.match(comment):
                source, starts_document = (named[1] or "").strip() or path.name, True
            elif declared := _ENTITY_FIELDS.match(comment):
                fields = declared[1].strip().split("-")
                id_field = next((at for at, f in enumerate(fields) if f in ("eid", "GRP")), 0)
        if rows:
            text, spans, words, word_rows = _tokens_and_words(rows)
            mentions = _mentions(rows, id_field, words, _depths(words, word_rows))
            yield Parse(text, spans, words, source, starts_document, tuple(mentions))
            starts_document, found = False, True
    if not found:
        raise InputError(f"{path}: no sentence in it.")


def _blocks(path: Path) -> Iterator[tuple[list[str], list[_Row]]]:
    comments: list[str] = []
    rows: list[_Row] = []
    for number, padded in enumerate(read_lines(path), 1):
        line, place = padded.strip().lstrip("\ufeff"), f"{path}, line {number}"
        if line.startswith("#"):
            comments.append(line)
        elif line:
            columns = [column.strip() for column in line.split("\t")]
            if len(columns) != _COLUMNS:
                raise InputError(
                    f"{place}: CoNLL-U has {_COLUMNS} columns with tabs between them, and this "
                    f"line has {len(columns)}. Write _ in an empty column, and # before a comment."
                )
            if not columns[1]:
                raise InputError(f"{place}: the word's form is empty. Fill in the second column.")
            rows.append(_Row(place, columns))
        elif rows:
            yield comments, rows
            comments, rows = [], []
    yield comments, rows


def _tokens_and_words(rows: list[_Row]) -> tuple[str, list[Span], list[Word], list[_Row]]:
    word_rows: list[_Row] = []
    ranges: dict[int, tuple[int, _Row]] = {}  # by the place of their first word
    for row in rows:
        parts = _ID.fullmatch(row.columns[0])
        if parts and parts[2] == ".":  # an empty node, which the text does not show
            continue
        if not parts or int(parts[1]) != len(word_rows) + 1:
            raise InputError(
                f'{row.place}: the id is "{row.columns[0][:20]}" where {len(word_rows) + 1} is '
                "due. Number the words from 1, and leave a blank line between sentences."
            )
        if parts[2]:
            ranges[len(word_rows)] = int(parts[3]), row
        else:
            word_rows.append(row)
    for first, (end, row) in ranges.items():
        if not first < end <= len(word_rows):
            raise InputError(f"{row.place}: the words {row.columns[0]} do not all follow it.")
    if not word_rows:
        raise InputError(f"{rows[0].place}: a sentence with no word. Remove it.")
    text = ""
    spans: list[Span] = []
    words: list[Word] = []
    while (first := len(words)) < len(word_rows):
        end, token = ranges.get(first, (first + 1, word_rows[first]))
        forms = [row.columns[1] for row in word_rows[first:end]]
        # "do" and "n't" can be told apart in "don't"; "de" and "le" cannot in "du".
        is_spelled_out = "".join(forms) == token.columns[1]
        for at, row in enumerate(word_rows[first:end]):
            if is_spelled_out or not at:
                form = forms[at] if is_spelled_out else token.columns[1]
                spans.append((len(text), len(text) + len(form)))
                text += form
            words.append(_word(row, len(spans) - 1, len(word_rows)))
        text += " " * (token.misc("SpaceAfter") != "No")
    return text.rstrip(), spans, words, word_rows


def _word(row: _Row, token: int, count: int) -> Word:
    _, form, lemma, tag, _, _, head, relation, *_ = row.columns
    if head != "_" and not (head.isdecimal() and float(head) <= count):
        raise InputError(
            f'{row.place}: the head "{head[:20]}" is no word of this sentence. '
            f"Give a number from 0 to {count}."
        )
    governor = None if head == "_" or not int(head) else int(head) - 1
    return Word(form if lemma == "_" else lemma, tag.upper(), token, governor, relation.lower())


def _depths(words: list[Word], rows: list[_Row]) -> dict[int | None, int]:
    """Return how far each word is from its root."""
    depths: dict[int | None, int] = {None: 0}
    for first in range(len(words)):
        chain: list[int] = []
        at: int | None = first
        while at is not None and at not in depths:
            if len(chain) > len(words):
                raise InputError(f"{rows[at].place}: the heads go round in a circle. Mend one.")
            chain.append(at)
            at = words[at].governor
        depths.update((word, depths[at] + steps) for steps, word in enumerate(reversed(chain), 1))
    return depths


def _mentions(
    rows: list[_Row], id_field: int, words: list[Word], depths: dict[int | None, int]
) -> Iterator[Mention]:
    pieces: dict[str, list[int]] = {}  # of mentions written in several parts: (e1[1/2] … e1[1/2])
    for name, start, end in _brackets(rows, id_field):
        entity, part, parts = _PART.findall(name)[0]
        held = [*(pieces.pop(entity, []) if part else []), *range(start, end)]
        if part != parts:
            pieces[entity] = held
        elif held:
            yield Mention(entity, min(held, key=lambda at: (words[at].tag == "PUNCT", depths[at])))


def _brackets(rows: list[_Row], id_field: int) -> Iterator[tuple[str, int, int]]:
    """Yield each pair of brackets' id, and the words from which and up to which it runs."""
    opened: dict[str, list[tuple[int, str]]] = {}
    count = 0
    for row in rows:
        before, count = count, count + row.columns[0].isdecimal()
        value = row.misc("Entity")
        if value is None:
            continue
        if not _BRACKETS.fullmatch(value):
            raise InputError(
                f'{row.place}: "Entity={value[:40]}" is not in brackets, as in (e1, e1) or (e1).'
            )
        for opening, closes_too, closing in _BRACKET.findall(value):
            name = (opening or closing).split("-")[: id_field + 1][-1]
            if opening:
                opened.setdefault(name, []).append((before, row.place))
            if closing or closes_too:
                if not opened.get(name):
                    raise InputError(f"{row.place}: the mention {name} ends, but never began.")
                yield name, opened[name].pop()[0], count
    for name, starts in opened.items():
        if starts:
            raise InputError(f"{starts[0][1]}: the mention {name} does not end in its sentence.")
