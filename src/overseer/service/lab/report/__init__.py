"""What is broken in a game, and what a change to its rules did."""

from overseer.service.lab.report.comparing import compare
from overseer.service.lab.report.page import report

__all__ = ["compare", "report"]
