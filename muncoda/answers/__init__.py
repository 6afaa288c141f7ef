"""An analyst's questions, answered from sentences, layers and scores."""
