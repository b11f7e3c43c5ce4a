"""The web table: pages for people, and a JSON API for programs."""
