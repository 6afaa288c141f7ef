"""Files and tables to sentences."""
