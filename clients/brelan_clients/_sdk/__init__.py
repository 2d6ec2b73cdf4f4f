"""The SDK: a link is one connection, and a client outlives its links."""
