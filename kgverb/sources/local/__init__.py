"""Graphs on this machine: files, their stores in memory and on disk, and rdflib graphs."""
