"""What follows at once on a filled board without U-turns, worked out on bitboards."""
