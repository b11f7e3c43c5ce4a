"""The one way in which Overseer says no."""


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and says what to do."""
