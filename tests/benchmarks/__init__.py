"""`make bench`: speed and memory goals, as ratios within one run."""
