"""Draws what the reader's stages returned, for `flowvision debug`."""
