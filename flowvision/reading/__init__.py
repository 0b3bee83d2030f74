"""From a picture to a `Reading`. Start at reader.py, which is the whole algorithm."""
