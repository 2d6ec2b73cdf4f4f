"""Protocol 1: its messages, and reading them from bytes. No I/O happens here."""
