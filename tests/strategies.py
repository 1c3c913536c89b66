"""Strategies for hypothesis."""

from functools import partial

from hypothesis import strategies as st

any_text = partial(st.text, st.characters(exclude_categories=["Cs"]))
"""The same characters as `st.text()`, which spends seconds on finding those that UTF-8 has."""
