"""Writing the code that plays a rulebook. Each file follows its namesake in `language.running`, which is the law."""
