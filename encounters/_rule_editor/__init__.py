"""The pages on which a GM writes rules in plain words."""
