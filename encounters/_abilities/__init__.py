"""Rules that sit on a character, on a part of a sheet or on a fight, and those that players ask for."""
