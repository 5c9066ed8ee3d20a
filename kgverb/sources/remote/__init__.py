"""SPARQL endpoints: their addresses, the HTTP client, and the proof that a reply is whole."""
