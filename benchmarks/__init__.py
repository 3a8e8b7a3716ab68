"""`make bench`: the site's speed, as ratios to a floor measured in the same run."""
