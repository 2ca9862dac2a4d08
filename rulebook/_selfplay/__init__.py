"""Fights that play themselves on the real resolver, and what many of them add up to."""
