"""A referee for role-playing combat played by post."""
