"""Values moves by playing deals out, for the bots and for analysis. None of it is public."""
