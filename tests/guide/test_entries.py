"""Every entry of the guide, through the real planner."""

import re
from collections import Counter

import pytest

from stackhint.core.text import words
from stackhint.guide.entries import DATA, SHOWN_CAUSES, read_entries, text_of
from stackhint.guide.matcher import Languages, entries, known_errors
from stackhint.guide.templates import SLOT
from stackhint.query.plan import error_lookup

FILES = sorted(DATA.glob("*.toml"))
GLUED = re.compile(r"(?<=\w)(?=\{[a-z_]+\})|(?<=[a-z]\})(?=\w)")
ORDINARY = ["salary", "patient", "invoice", "customer", "budget", "vendor", "diagnosis"]

each_file = pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])


def causes_for(entry, evidence):
    return entry.causes_given(entry.signs_in(evidence))


def planned(entry, text):
    return error_lookup(text, next(iter(entry.tool.languages), ""), entry.tool.name)


@each_file
def test_an_example_gives_its_own_entry_and_none_of_its_names(path):
    plans = [(entry, planned(entry, entry.example)) for entry in read_entries(path)]
    assert [entry.message for entry, plan in plans if set(plan.causes) != set(causes_for(entry, entry.example))] == []
    assert [plan.queries for _, plan in plans if "acme" in str(plan.queries).lower()] == []


@each_file
def test_every_wording_matches_and_ordinary_words_in_its_slots_are_not_sent(path):
    unmatched, leaking = [], []
    for number, entry in enumerate(read_entries(path)):
        word = next(word for word in ORDINARY[number % 5 :] if word not in words(f"{entry.templates} {entry.search}"))
        for template in entry.templates:
            text = SLOT.sub(word, GLUED.sub(" ", template))
            if entry not in [known.entry for known in known_errors(text, Languages(entry.tool.languages))]:
                unmatched.append(template)
            if text != template and word in words(str(planned(entry, text).queries)):
                leaking.append(text)
    assert (unmatched, leaking) == ([], [])


def test_entries_are_well_formed():
    for entry in entries():
        assert 1 <= len(entry.causes) <= SHOWN_CAUSES and not SLOT.search(entry.search), entry.message
        assert all(
            len(text) <= 260 and text.count("`") % 2 == 0 for text in map(text_of, entry.causes + entry.rarer)
        ), entry.message
        assert all(not re.search(cause.when, "") for cause in entry.signed_causes), entry.message


def test_a_rarer_cause_is_shown_only_on_its_sign_and_then_first():
    for entry in entries():
        assert not {cause.text for cause in entry.rarer} & set(causes_for(entry, "")), entry.message
        with_examples = [cause for cause in entry.signed_causes if cause.example or cause in entry.rarer]
        assert [cause.when for cause in with_examples if causes_for(entry, cause.example)[0] != cause.text] == []


def test_a_code_means_one_entry():
    assert max(Counter(code for entry in entries() for code in entry.code.split()).values()) == 1
