"""Worded rules in Risus: its words, and the one `Rule` through which they all reach the game."""
