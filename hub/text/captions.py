"""Reads the captions of a call, in WebVTT or SubRip, as whole turns of speech."""

import html
import re
from itertools import groupby
from typing import NamedTuple

_TIMING = r"(?:\d+:)?\d\d?:\d\d?[.,]\d+ +--> +\d.*"
_OPENING = re.compile(rf"WEBVTT\b|(?:\d+ *\n)?{_TIMING}")
# A cue ends at an empty line. What stands above its timing is an id, or a note on the file.
_CUE = re.compile(rf"(?m)^{_TIMING}\n((?:.+(?:\n|\Z))*)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? +([^<>]*)>")
_TAG = re.compile(r"</?(?:[vcibu]|ruby|rt|lang|font)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\an\d\}")
# Zoom writes the name into the cue.
_NAME = re.compile(r"((?:[^\s:]+ ){0,3}[^\s:]+): +")


class Turn(NamedTuple):
    speaker: str
    text: str


def turns(text: str) -> list[Turn]:
    """Return each turn, with its cues joined. Empty if the text is not captions."""
    if not _OPENING.match(text):
        return []
    cues = [cue for cue in _CUE.findall(text) if cue.strip()]
    is_named = 2 * sum(bool(_NAME.match(cue)) for cue in cues) > len(cues)
    lines: list[Turn] = []
    speaker = ""
    for cue in cues:
        for at, line in enumerate(cue.splitlines()):
            if voice := _VOICE.search(line):
                speaker = html.unescape(voice[1]).strip()
            elif is_named and not at and (name := _NAME.match(line)):
                speaker, line = name[1], line[name.end() :]
            said = Turn(speaker, html.unescape(_TAG.sub("", line)).strip())
            # Captions that scroll show each line again in the next cue.
            if said.text and said not in lines[-1:]:
                lines.append(said)
    by_speaker = groupby(lines, key=lambda line: line.speaker)
    return [Turn(name, " ".join(line.text for line in said)) for name, said in by_speaker]
