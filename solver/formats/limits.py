"""How much a puzzle file may hold. Below these, time and memory grow linearly."""

MAX_TEXT_BYTES = 8 * 2**20  # room for the largest board as graph JSON
MAX_CELLS = 40_000  # 200 × 200, holes included; the game's largest boards have a few hundred
MAX_NODES = 2 * MAX_CELLS  # a bridge is one cell and two nodes
MAX_BOARDS = 100_000  # in one file: ten times all of the game's levels
MAX_CELLS_IN_ALL = 2_000_000  # held at once by parse_all: twice all of the game's levels
MAX_JSON_DEPTH = 32  # brackets inside each other; a board needs 5
MAX_PROBLEMS = 1_000  # reported for one file; past this it is some other kind of file

TOO_MUCH_TEXT = f"the text is over the limit of {MAX_TEXT_BYTES >> 20} MB"
TOO_MANY_CELLS = f"the board is over the limit of {MAX_CELLS:,} cells"
TOO_MANY_BOARDS = f"the file is over the limit of {MAX_BOARDS:,} boards; split it"
TOO_MANY_CELLS_IN_ALL = f"the boards have over {MAX_CELLS_IN_ALL:,} cells in all; split the file"

# The browser solver's own limits, which links share.
BROWSER_SIDES = range(2, 21)  # rows, and cells in a row
BROWSER_SIZE = f"{BROWSER_SIDES[0]} to {BROWSER_SIDES[-1]} rows and columns"
BROWSER_FILE_BYTES = 10 * 2**10
MAX_LINK_CHARACTERS = 1_000
