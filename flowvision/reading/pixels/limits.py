"""What every stage takes for granted of a board."""

FEWEST_CELLS = 9  # 3 x 3
SMALLEST_LEVEL = 4  # cells a side; a smaller board is likelier a piece of one
FEWEST_DOTS = 3  # two pairs, with one missed
SMALLEST_PITCH = 12  # px; a smaller cell cannot show a dot apart from its lines
SAME_PITCH = 0.1  # of the pitch: two measures of one lattice differ by less
SAME_SIZE = 1.3  # factor between the widths of one board's dots or cells, perspective included
SHORT_OF_A_DOT = 0.14  # cell widths from a line: past a wall's edge, but not yet at a dot's
EDGE_SLACK = 0.2  # cell widths by which a tight crop may miss the border
HAIRLINE = 3  # px: how far compression or scaling spreads a thin line; a dot's radius is more
SHORTEST_LINE = 0.07  # of the view's span: about a cell of a large board, and more than a letter
BOLD = 2.5  # times an ordinary line's weight: a wall has over 4, a line above a faded wall 1.5
MOST_GUESSES = 3  # combs, lattices or seeds to try, in case stray marks mislead the best
MOST_MARKS = 400  # dots, mouths or letters, of which every two are compared; more is a pattern
