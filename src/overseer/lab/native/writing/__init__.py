"""Writing LLVM's instructions, but only for what cannot be worked out now. Nothing here knows of rulebooks."""
