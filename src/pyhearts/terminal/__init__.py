"""The game in a terminal. None of it is a promise to users."""
