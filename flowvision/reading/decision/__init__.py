"""Stage 4: evidence to a puzzle, or to doubts. Start at judge.py."""
