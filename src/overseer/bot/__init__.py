"""The Discord bot: slash commands and buttons over the service layer. docs/discord.md is its manual."""
