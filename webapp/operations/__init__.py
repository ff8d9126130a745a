"""Keeping an install alive: backups, checks of the index, health and failed jobs."""
