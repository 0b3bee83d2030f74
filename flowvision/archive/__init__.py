"""Work on files and folders: which inputs there are, where their outputs go, and what is kept.

gather   the words of a command line to its inputs; `folders` picks those of a folder
naming   the name of each output, and the way back from a name to its input
job      an input with its output names, and a `Report` on each of its boards
work     a command's work on each board of a job; `batch` and `workers` share the jobs out
earlier  the board files that a job has already, each a `BoardFile`, and the user's corrections
store    whether one of those is kept, and where a new one is written
convert  `flowvision convert` for one job; `table` lists the results
files    writing a file whole or not at all
"""
