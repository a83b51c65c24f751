"""The server without its sockets: tabs, pairing, rate limits, and commit before send."""
