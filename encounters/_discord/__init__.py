"""Posting what the table sees to a Discord channel."""
