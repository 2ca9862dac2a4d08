"""The GM’s notebook: pages of Markdown whose stat lines, checks, lists and links can be played."""
