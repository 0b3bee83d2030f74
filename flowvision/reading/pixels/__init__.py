"""Stage 1: the working copy, and what needs no cells to be seen in it: ridges and discs."""
