"""Readers retrained on people's labels: made, compared, activated and rolled back."""
