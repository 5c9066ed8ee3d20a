"""The local pointer network, which writes a frame's templates."""
