from concurrent.futures import ThreadPoolExecutor

import pytest

from stackhint.core.text import stem, terms


@pytest.mark.parametrize(
    "forms", ["string strings", "use used using uses", "query queries", "initialize initialization"]
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_a_word_is_not_cut_down_to_another():
    assert terms("the string is a str") == ["string", "str"]


def test_threads_can_stem_at_once():
    roots = [f"{'x' * (number % 40)}{number}connect" for number in range(4000)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(stem, [f"{root}ed" for root in roots])) == roots
