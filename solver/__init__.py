"""Puzzles without pixels: the model, its formats and the engines that solve it."""
