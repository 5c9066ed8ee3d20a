"""Freebase, as its dump and its mirrors hold it."""
