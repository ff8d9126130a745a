"""Text in, findings out. Imports neither Django nor the search package."""
