"""Odds, advice and balance, worked out from the rules that the referee plays."""
