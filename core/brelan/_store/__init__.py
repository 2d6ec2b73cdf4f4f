"""Where tables are kept: SQLite for one server, Valkey or Redis for several."""
