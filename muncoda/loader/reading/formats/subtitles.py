"""SRT and WebVTT subtitles: what is said, as sentences that run on from cue to cue."""

import re
from collections.abc import Iterator

import webvtt

from muncoda.errors import InputError
from muncoda.loader.reading.formats.decoding import check_text, decode
from muncoda.loader.reading.formats.extract import Block, Extract, Options

PAUSE_SECONDS = 2  # a longer one ends a paragraph
RUN_WORDS = 25  # automatic captions have no full stops, and are cut at the first line's end past this many words

_TURN = re.compile(r"(?:>>+|[-–—]) ?(?=\D)|(?=[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}: )")
_SOUND = re.compile(r"\[[^][]*\]|\([^()]*\)")
_STOP = re.compile(r"[.!?。！？؟।][\"'”’»)]?(?: |$)")
_TRAILING_OFF = re.compile(r"(?:\.\.\.|…) (?:\.\.\.|…) ?")


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a subtitle file."""
    return from_subtitles(decode(data))


def from_subtitles(text: str) -> Extract:
    """Cue numbers, times, styles and comments are left out."""
    check_text(text)
    text = text.lstrip()
    try:
        cues = webvtt.from_string(text, format="vtt" if text.startswith("WEBVTT") else "srt")
    except webvtt.WebVTTError as error:
        raise InputError(f"It is not in the form of SRT or WebVTT ({error}). Save it again, or as text.") from error
    lines = list(_lines(cues))
    has_stops = 20 * sum(_STOP.search(line) is not None for line, _, _ in lines) > len(lines)
    paragraphs: list[list[str]] = []
    words = 0
    for line, new_turn, after_pause in lines:
        if paragraphs and not new_turn:
            ended = _STOP.search(paragraphs[-1][-1][-2:]) is not None
            goes_on = not (after_pause and ended) if has_stops else not after_pause and words < RUN_WORDS
            if goes_on:
                paragraphs[-1].append(line)
                words += line.count(" ") + 1
                continue
        paragraphs.append([line])
        words = line.count(" ") + 1
    extract = Extract([Block(_TRAILING_OFF.sub(" ", " ".join(own))) for own in paragraphs])
    if cues.parse_issues:
        extract.warnings.append(
            f"Parts of it are no cues, and were not read ({len(cues.parse_issues):,}). Check that each has its times."
        )
    return extract


def _lines(cues: webvtt.WebVTT) -> Iterator[tuple[str, bool, bool]]:
    """Each line, whether another speaker begins with it, and whether a pause comes before it."""
    shown: list[str] = []
    voice, end, after_sound = None, 0.0, False
    for cue in cues.captions:
        lines = [line for line in map(str.strip, cue.text.split("\n")) if line]
        gap = _seconds(cue.start_time) - end
        # Captions that roll up show a line again at the top of the next cue.
        repeated = int(gap <= 0 and cue.voice == voice and bool(lines) and lines[:1] == shown[-1:])
        for number, line in enumerate(lines[repeated:]):
            turn, is_sound = _TURN.match(line), _SOUND.fullmatch(line) is not None
            said = line[turn.end() :] if turn else line
            if said:
                new_turn = turn is not None or cue.voice != voice or (after_sound and said[0].isupper())
                yield said, new_turn, number == 0 and gap > PAUSE_SECONDS
            voice, after_sound = cue.voice, is_sound
        shown, end = lines or shown, _seconds(cue.end_time)


def _seconds(time: webvtt.Timestamp) -> float:
    return 3600 * time.hours + 60 * time.minutes + time.seconds + time.milliseconds / 1000
