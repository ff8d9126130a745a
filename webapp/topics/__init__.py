"""What a collection is about, two levels deep."""
