import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters._notebook.merging import merge


@pytest.mark.parametrize(
    ("seen", "typed", "stored", "merged"),
    [
        ("a|b|c|d", "A|b|c|d", "a|b|c|D", "A|b|c|D"),
        ("a|b|c|d", "a|c|d", "a|b|c|d|e", "a|c|d|e"),
        ("a|b", "A|b", "a|B", "A|B"),
        ("a|b|c", "a|ours|c", "a|theirs|c", "a|ours|theirs|c"),
        ("a|b|c", "a|c", "a|B|c", "a|B|c"),
        ("a|b|c", "a|B|c", "a|c", "a|B|c"),
        ("a", "a||ours", "a||theirs", "a||ours|theirs"),
        ("a|b", "a|b|new", "a|b|new|more", "a|b|new|more"),
        ("# 1||Rat||# 2", "# 1||Rat||# 2||Rat", "# One||Rat||# 2", "# One||Rat||# 2||Rat"),
        ("", "ours", "theirs", "ours|theirs"),
    ],
)
def test_each_edit_stays_in_its_place(seen, typed, stored, merged):
    assert merge(*(text.replace("|", "\n") for text in (seen, typed, stored))) == merged.replace("|", "\n")


STEPS = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2), st.integers(0, 2), st.booleans()), max_size=3)


def edited(lines, steps, by):
    lines = lines.copy()
    for number, (at, removed, added, apart) in enumerate(steps):
        lines[at : at + removed] = [f"{by} {number}.{line}" for line in range(added)] + [""] * apart
    return lines


@settings(max_examples=300)
@given(STEPS, STEPS)
def test_nothing_written_is_lost_or_doubled_even_if_a_save_is_sent_twice(our_steps, their_steps):
    original = ["one", "", "two", "three", "", "four", "", "five"]
    ours, theirs = edited(original, our_steps, "ours"), edited(original, their_steps, "theirs")
    seen, typed, stored = map("\n".join, (original, ours, theirs))
    kept = {*ours, *theirs} - {*original} | {*ours} & {*theirs}
    once = merge(seen, typed, stored)
    for merged in (once, merge(seen, typed, once)):
        assert sorted(filter(None, merged.split("\n"))) == sorted(filter(None, kept))
