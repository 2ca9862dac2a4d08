"""The forecast of a fight: its page, and the process that plays it out."""
