"""The network: the WebSocket, a few HTTP pages, and the process that runs forecasts."""
