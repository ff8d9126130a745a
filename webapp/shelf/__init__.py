"""What readers keep: tracked concepts, saved searches and frozen results."""
