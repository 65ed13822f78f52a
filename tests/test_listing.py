import pytest

from simcourse import listing


def halve(x):
    """Not shown."""
    assert x
    y = x / 2  # [half]
    return y


def test_the_source_starts_at_the_first_tag_and_hides_it():
    assert listing.source(halve).text == "```python\ny = x / 2\nreturn y\n```"


def test_a_table_pairs_the_equation_with_the_real_line():
    text = listing.correspondence(halve, half=("calculated", "y = x/2")).text
    assert text.splitlines()[-1] == "| $y = x/2$ | `y = x / 2` | calculated |"


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ({}, "no row for .*half"),
        ({"half": ("drawn", "y"), "third": ("drawn", "z")}, "No line .*third"),
        ({"half": ("guessed", "y")}, "kind of half"),
    ],
)
def test_an_unused_tag_a_missing_tag_and_an_unknown_kind_are_errors(rows, complaint):
    with pytest.raises(ValueError, match=complaint):
        listing.correspondence(halve, **rows)
