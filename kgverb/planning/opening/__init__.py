"""The noun phrase that says what a subject is: "an American singer", "a town in Kent, England"."""
