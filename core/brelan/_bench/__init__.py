"""`brelan bench`: a server in one process, and its players in another."""
