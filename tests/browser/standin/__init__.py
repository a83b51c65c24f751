"""A stand-in for Foundry VTT that runs a module, unmodified, in a real browser.

It imitates Foundry's documented behaviour, awkward parts included, and throws on any API that it does
not know. It holds none of Foundry's code. `server.StandIn` runs it and `worlds.sample_world` fills it.
"""
