"""Breaks a running install in every way that we can think of, and checks that nothing is lost."""
