"""People's labels. They are stored apart from what the models found, and win over it."""
