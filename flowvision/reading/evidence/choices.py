"""What a cell may hold and how a side may be drawn: the columns of the evidence."""

from enum import IntEnum


class Content(IntEnum):
    OUTSIDE = 0  # a hole, or no part of the board at all
    EMPTY = 1
    DOT = 2  # of any shape, up to a whole coloured cell
    SIGN = 3  # a dot that bears, or is, a digit or a letter
    PIPE = 4
    BRIDGE = 5
    COVERED = 6  # on the board, but hidden, scrawled over or cut off


class Line(IntEnum):
    NONE = 0  # the board is on neither flank
    OPEN = 1  # an ordinary line between two of its cells, which a pipe may cross
    WALL = 2  # between two of its cells
    BORDER = 3  # thick or thin, with the board on one flank only
    WARP = 4
    COVERED = 5
