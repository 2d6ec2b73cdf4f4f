"""Finding games and rules, and keeping the version of each pack that a table loaded."""
