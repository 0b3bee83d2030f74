"""Stage 2: the ways to find cells, each ending in one `Mesh`. Start at candidates.py."""
