"""Opinion graphs: what reviewers think of a thing, and why."""
