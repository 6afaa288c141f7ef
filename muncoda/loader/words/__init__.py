"""Sentences to words."""
