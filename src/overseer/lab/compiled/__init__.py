"""The loops that numba compiles, for any game. An edit in this folder compiles them again."""
