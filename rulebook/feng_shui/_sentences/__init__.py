"""Rules in plain words, as Feng Shui reads and plays them."""
