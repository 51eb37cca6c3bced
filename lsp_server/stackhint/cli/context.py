"""The user's code around the place that a log names. It orders the causes and ranks the hints, and is never sent."""

import re
from itertools import islice
from pathlib import Path

from stackhint.query.authorship import is_installed
from stackhint.query.cleaning import clean
from stackhint.query.headline import groups
from stackhint.query.lines import read_lines

_LINES_BEFORE, _LINES_AFTER = 5, 2
_NEAR = 30  # lines of the log
_LARGEST_FILE = 2**20
_PLACE = re.compile(
    r"""File "([^"]+)", line (\d{1,6})|"""
    r"""(?<![^\s(])(?:file://)?((?:[A-Za-z]:)?[^\s:()"']+\.[A-Za-z]{1,6})(?::line |:\[?|\(| on line )(\d{1,6})"""
)


def _around(name: str, number: int) -> str:
    # Even asking about a share, \\host\file, would send its name over the network.
    if is_installed(name) or re.match(r"[/\\]{2}", name):
        return ""
    try:
        if not ((path := Path(name)).is_file() and 0 < path.stat().st_size <= _LARGEST_FILE):
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return "".join(islice(file, max(0, number - 1 - _LINES_BEFORE), number + _LINES_AFTER))
    except OSError:
        return ""


def context_named_in(log: str) -> str:
    """From the user's own file that is named nearest to the error."""
    lines = read_lines(clean(log))
    at = next((group.headlines[0].position for group in groups(lines)), 0)
    above, below = lines[max(0, at - _NEAR) : at][::-1], lines[at + 1 : at + _NEAR]
    nearest_first = [*lines[at : at + 1], *(line for line in above if line.text.startswith("File ")), *below, *above]
    places = (found.groups() for line in nearest_first if (found := _PLACE.search(line.text)))
    read = (_around(python or other, int(line or other_line)) for python, line, other, other_line in places)
    return next(filter(None, read), "")
