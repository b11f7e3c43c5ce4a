"""Reading a post, playing it, and deciding what each viewer may see of the result."""
