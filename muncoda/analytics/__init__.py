"""The mathematics: arrays in, arrays and tables out."""
