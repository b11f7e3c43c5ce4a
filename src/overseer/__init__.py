"""A referee for role-playing combat played by post.

`overseer.api` is for scripts, and `overseer.engine` and `overseer.testing` are for those who write a game.
Every other module is private, and may change in any release.
"""
