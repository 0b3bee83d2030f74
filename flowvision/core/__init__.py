"""From an opened board to what its player asked to see of it, and no more.

way of showing  the whole solution, mistakes, the next step, some pipes, or one pipe (`Showing`)
review          the verdict on the pipes that the player has drawn (`Review`)
advice          what a way of showing reveals, draws and says (`Advice`)

Whatever needs pixels is imported where it is used, so that text boards never load OpenCV.
"""

from flowvision.core.answer import Answer, answer_for
from flowvision.core.showing import Showing

__all__ = ["Answer", "Showing", "answer_for"]
