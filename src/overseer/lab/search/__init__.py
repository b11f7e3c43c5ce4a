"""Finding good play, with no knowledge of any game. Its results are lists of orders that a player could post."""
