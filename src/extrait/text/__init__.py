"""From a string to its language, its sentences and its terms."""
