"""Banks, rosters, drawing an assignment, and its saved record."""
