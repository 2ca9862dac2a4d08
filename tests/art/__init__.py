"""Draws the examples' pictures: `uv run python -m tests.art`. The product ships the results, and never runs this."""
