"""Each row of the table of log formats does to its example what it says."""

import pytest

from stackhint.query.cleaning import clean
from stackhint.query.formats import table
from stackhint.query.headline import groups
from stackhint.query.lines import read_lines
from stackhint.query.origin import shown_languages
from stackhint.query.plan import error_lookup


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=[row.name for row in rows])


@each(table().rewrite)
def test_a_rewrite(row):
    assert "\n".join(line.text for line in read_lines(clean(row.example))) == row.gives
    assert row.has in row.example


@each(table().format)
def test_a_format(row):
    lines = read_lines(clean(row.example))
    assert next(other for other in table().format if other.search(lines[-1].text)) is row
    first = next((group.headlines[0] for group in groups(lines)), None)
    assert (f"{first.code} {first}".strip() if first else "") == row.gives


@each(table().language)
def test_a_language(row):
    assert shown_languages(row.example)[0] == row.name


@each(table().tool)
def test_a_tool_is_named_where_it_decides_the_fix(row):
    assert row.name in error_lookup(row.example).queries[0]
