"""A checked rulebook's lines as sentences for its players, wherever its author has not said what they are `about`."""
