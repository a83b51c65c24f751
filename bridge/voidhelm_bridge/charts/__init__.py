"""Where a star chart can come from: the starter charts, our own file, and other tools' maps."""
