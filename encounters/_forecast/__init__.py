"""The forecast of a fight: its page, and the processes that play it out."""
