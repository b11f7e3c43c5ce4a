"""Exact odds of a duel. Its states are a Markov chain, which is mapped by machine code or else by the interpreter."""
