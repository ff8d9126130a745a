"""Who may read, edit and administer."""
