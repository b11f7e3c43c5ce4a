"""The addresses, a module for each part of the site."""
