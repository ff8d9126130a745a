"""Articles on the same event, and the front page."""
