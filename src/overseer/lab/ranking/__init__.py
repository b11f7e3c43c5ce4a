"""Every build that a budget allows, and the duels among them by which they are ranked."""
