"""Levels of our own, drawn as a phone would show them. `python -m samples` redraws the files."""
