"""The GM's pages for the abilities and weapons that are written once and given by name."""
