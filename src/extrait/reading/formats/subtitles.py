"""SubRip, WebVTT and SubViewer subtitles, which differ only in how a cue is timed."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from extrait.document import Block
from extrait.errors import InputError
from extrait.reading.layout import Layout
from extrait.reading.prose.marks import is_closed

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*(?:-->|,)\s*{_TIME}(?:\s|$)")
_VOICE = re.compile(r"<v[.\s]([^<>]*)>")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
# Sounds are described in brackets, or in parentheses on a line of their own; songs have notes.
_SOUND = re.compile(r"\[[^\[\]]*\]|^[-\s]*\([^()]*\)$|^\([A-Z ]+\)|[♪♫][^♪♫]*[♪♫]?")
_NEW_SPEAKER = re.compile(r"(?:[-–—](?!\d)|>>+)\s*")
# Seconds of silence that end a paragraph.
_PAUSE = 2.0
# With fewer end marks a line than this, the captions were made by a machine.
_PUNCTUATED = 0.05


class _Line(NamedTuple):
    text: str
    time: float
    is_new_turn: bool
    follows_pause: bool


def read_layout(text: str, source: str) -> Layout:
    lines = list(_spoken_lines(text))
    if not lines and text.strip() and not re.search(r"-->|\AWEBVTT|\d,\d+:", text):
        raise InputError(f"{source}: no timed subtitles in it. If it is plain text, name it .txt.")
    is_punctuated = sum(is_closed(line.text) for line in lines) > _PUNCTUATED * len(lines)
    # With no end marks, line ends are kept: they are the best places to cut.
    space = " " if is_punctuated else "\n"
    pieces: list[str] = []
    blocks: list[Block] = []
    times: list[tuple[int, float]] = []
    offset = start = 0
    for line in lines:
        if pieces:
            may_stop = not is_punctuated or is_closed(pieces[-1])
            stops = line.is_new_turn or (line.follows_pause and may_stop)
            pieces.append("\n\n" if stops else space)
            if stops:
                blocks.append(Block(start, offset))
                start = offset + 2
            offset += len(pieces[-1])
        times.append((offset, line.time))
        pieces.append(line.text)
        offset += len(line.text)
    if pieces:
        blocks.append(Block(start, offset))
    return Layout("".join(pieces), blocks, times=times)


def _spoken_lines(text: str) -> Iterator[_Line]:
    speaker, last_line, last_end = "", "", 0.0
    for start, end, lines in _cues(text):
        for place, raw in enumerate(lines):
            voice = _VOICE.search(raw)
            line = _SOUND.sub("", html.unescape(_MARKUP.sub("", raw)).strip()).strip()
            dash = _NEW_SPEAKER.match(line)
            line = " ".join(line[dash.end() if dash else 0 :].split())
            # Rolling captions open each cue with the last line of the one before.
            if not line or (place == 0 and line == last_line and start - last_end < _PAUSE):
                last_end = end if line else last_end
                continue
            is_new_turn = bool(dash) or (voice is not None and voice[1] != speaker)
            yield _Line(line, start, is_new_turn, start - last_end >= _PAUSE)
            speaker, last_line, last_end = voice[1] if voice else speaker, line, end


def _cues(text: str) -> Iterator[tuple[float, float, list[str]]]:
    """Yield each cue's start, end and lines. Numbers, names, notes and styles are left out."""
    timing: re.Match[str] | None = None
    lines: list[str] = []
    for raw in [*text.splitlines(), ""]:
        line = raw.strip()
        following = _TIMING.match(line) if line[:1].isdigit() else None
        if timing and (following or (lines and not line)):
            # Where the blank line is missing, the next cue's number has been taken for speech.
            spoken = lines[:-1] if following and lines and lines[-1].isdigit() else lines
            yield _seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), spoken
            timing = None
        if following:
            timing, lines = following, []
        elif line:
            lines += line.split("[br]")


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    whole = 3600 * int(hours or 0) + 60 * int(minutes) + int(seconds)
    return float(f"{whole}.{fraction or 0}")
