"""Rules that a GM writes in plain words: their grammar, their tree, their read-back and their firing."""
