"""Speed, as ratios to a yardstick measured in the same run. See docs/performance.md."""
