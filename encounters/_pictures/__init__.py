"""The pages of portraits, covers, backdrops and handouts."""
