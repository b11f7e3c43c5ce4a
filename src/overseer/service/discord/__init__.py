"""What only the Discord bot needs: a channel's fight, its members, and what the channel is still owed."""
