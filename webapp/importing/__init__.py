"""Files in, articles stored."""
