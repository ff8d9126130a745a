"""Workers, and the claims they hold on work. Job state is in the database; a message is only a nudge."""
