"""What editors decided. It is stored apart from what the models found, and wins over it."""
