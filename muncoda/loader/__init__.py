"""Files to sentences, words, pair counts and layers."""
