"""Python 3.11's `ast.parse` can raise `SystemError` if two threads are in it at once."""

from threading import Lock

ONE_AT_A_TIME = Lock()
"""Held by whatever calls it, as Lark does in reading a grammar."""
