"""The games that ship with Overseer. Each is reached only through its entry point."""
