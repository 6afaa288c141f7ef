"""Themes: the fine subjects of a corpus, found from its own words and word pairs."""
