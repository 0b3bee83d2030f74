"""What every stage takes for granted of a board."""

FEWEST_CELLS = 9  # 3 x 3
FEWEST_DOTS = 3  # two pairs, with one missed
EDGE_SLACK = 0.2  # cell widths by which a tight crop may miss the border, short of a dot
