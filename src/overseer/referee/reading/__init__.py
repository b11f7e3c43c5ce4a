"""Reading a post: which lines are orders, whose they are, and what they say."""
