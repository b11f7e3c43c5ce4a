"""What makes a stranger's rulebook safe to take. docs/rulebook-reference.md states each of these."""

MAX_LENGTH = 200_000
MAX_LINES = 5_000
MAX_WORDS = 50_000
MAX_LINE_LENGTH = 500
MAX_INDENTS = 12
MAX_DEPTH = 40
"""How deeply one line's brackets and sums may nest."""
MAX_CALL_DEPTH = 16
MAX_SIZE = 100_000
"""How many parts the checked rulebook may have. A rule counts again for each way in which it is used."""
MAX_VARIABLES = 100
MAX_CHARACTERS = 200
MAX_EXAMPLES = 50
MAX_PASSES = 100
MAX_STEPS = 100_000
"""For each four fighters, since each has options for every foe."""
MAX_LETTERS = 3_000
MAX_EXAMPLE_STEPS = 1_000_000
MAX_STALEMATE_STEPS = 200_000
MAX_RESULT = 1_000_000_000
MAX_TARGETS = 10
MAX_ORDERS = 200
MAX_ENTRIES = 1_000
MAX_FAULTS = 50
