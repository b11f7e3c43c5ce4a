"""The use cases that only the web table has: private links, a fight laid out for a page, and long work."""
