"""Ranking every build that a budget allows, by duels among them."""
