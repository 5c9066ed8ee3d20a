"""Times every feature, as ratios within one run."""
