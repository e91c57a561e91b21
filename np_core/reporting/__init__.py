"""What is done to a report on its way out: thresholds, baselines, pseudonyms and shared sentences."""
