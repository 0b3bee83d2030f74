"""Stage 3: what each cell and side of a mesh may hold. Start at gather.py."""
