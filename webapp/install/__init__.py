"""Setting up a data folder, and running the server with its workers."""
