"""Collections, their articles and what the models found in them."""
