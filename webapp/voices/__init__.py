"""Pages for an outlet, an author and a speaker."""
