"""SubRip, WebVTT and SubViewer subtitles, which differ only in how a cue is timed."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extrait.document import Block
from extrait.errors import InputError
from extrait.reading.layout import Layout
from extrait.reading.prose.marks import is_closed

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*(?:-->|,)\s*{_TIME}(?:\s|$)")
_NOT_SAID = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*+(?:\n.++)*+")
_VOICE = re.compile(r"<v[.\s]([^<>]*)>")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
# Sounds are described in brackets, or in parentheses on a line of their own; songs have notes.
_SOUND = re.compile(r"\[[^\[\]]*\]|^[-\s]*\([^()]*\)$|^\([A-Z ]+\)|[♪♫][^♪♫]*[♪♫]?")
_NEW_SPEAKER = re.compile(r"(?:[-–—](?!\d)|>>+)\s*")
# Seconds of silence that end a paragraph.
_PAUSE = 2.0
# With fewer end marks a line than this, the captions were made by a machine.
_PUNCTUATED = 0.05
_INITIAL = re.compile(r" [A-LN-Z]\.$")


class _Line(NamedTuple):
    text: str
    time: float
    speaker: str
    is_new_turn: bool
    follows_pause: bool


def read_layout(text: str, source: str) -> Layout:
    lines = list(_spoken_lines(text))
    if not lines and text.strip() and not re.search(r"-->|\AWEBVTT|\d,\d+:", text):
        raise InputError(f"{source}: no timed subtitles in it. If it is plain text, name it .txt.")
    is_punctuated = sum(is_closed(line.text) for line in lines) > _PUNCTUATED * len(lines)
    # With no end marks, line ends are kept: they are the best places to cut.
    space = " " if is_punctuated else "\n"
    texts: list[str] = []
    blocks: list[Block] = []
    times: list[tuple[int, float]] = []
    start = 0
    for paragraph in _paragraphs(lines, is_punctuated):
        offset = start
        for line in paragraph:
            times.append((offset, line.time))
            offset += len(line.text) + 1
        texts.append(space.join(line.text for line in paragraph))
        blocks.append(Block(start, offset - 1))
        start = offset + 1
    return Layout("\n\n".join(texts), blocks, times=times)


def _paragraphs(lines: list[_Line], is_punctuated: bool) -> list[list[_Line]]:
    """Group lines by turn and by pause. A sentence that another speaker cut into is made whole."""
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if line.is_new_turn and is_punctuated and len(paragraphs) > 1:
            cut = paragraphs[-2][-1]
            if (
                cut.speaker == line.speaker != ""
                and not is_closed(cut.text)
                and line.text[0].islower()
            ):
                paragraphs[-2].append(line)
                continue
        last = paragraphs[-1][-1] if paragraphs else None
        if (
            last
            and not line.is_new_turn
            and last.speaker == line.speaker
            and not _stops(last, line, is_punctuated)
        ):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _stops(line: _Line, following: _Line, is_punctuated: bool) -> bool:
    if following.follows_pause:
        return not is_punctuated or is_closed(line.text)
    # A cue does not end between an initial and its name, so "plan B." ends a sentence.
    return following.time > line.time and _INITIAL.search(line.text[-3:]) is not None


def _spoken_lines(text: str) -> Iterator[_Line]:
    speaker, last_line, last_end = "", "", 0.0
    for start, end, lines in _cues(text):
        for place, raw in enumerate(lines):
            voice = _VOICE.search(" ".join(raw.split()))
            line = _SOUND.sub("", html.unescape(_MARKUP.sub("", raw)).strip()).strip()
            dash = _NEW_SPEAKER.match(line)
            line = " ".join(line[dash.end() if dash else 0 :].split())
            # Rolling captions open each cue with the last line of the one before.
            if not line or (place == 0 and line == last_line and start - last_end < _PAUSE):
                last_end = end if line else last_end
                continue
            is_new_turn = bool(dash) or (voice is not None and voice[1] != speaker)
            speaker = voice[1] if voice else speaker
            yield _Line(line, start, speaker, is_new_turn, start - last_end >= _PAUSE)
            last_line, last_end = line, end


def _cues(text: str) -> Iterator[tuple[float, float, list[str]]]:
    """Yield each cue's start, end and lines. Numbers, names, notes and styles are left out."""
    lines = [line.strip() for line in text.splitlines()]
    timings = [
        (place, timing.groups())
        for place, line in enumerate(lines)
        if line[:1].isdigit() and (timing := _TIMING.match(line))
    ]
    for (place, times), (end, following) in pairwise([*timings, (len(lines), ())]):
        own = lines[place + 1 : end]
        is_named = len(own) > 1 and (own[-1].isdigit() or not own[-2])
        said = _NOT_SAID.sub("", "\n".join(own[:-1] if following and is_named else own))
        spoken = filter(None, said.replace("[br]", "\n").split("\n"))
        yield _seconds(*times[:4]), _seconds(*times[4:]), list(spoken)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    whole = 3600 * int(hours or 0) + 60 * int(minutes) + int(seconds)
    return float(f"{whole}.{fraction or 0}")
