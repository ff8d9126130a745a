"""Groups a search's opinions into stances, first quickly and then well."""
