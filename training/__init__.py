"""Makes the reader's two classifiers from boards that it draws itself: `python -m training`.

The drawing here shares no code with `samples`, so the round-trip tests read pictures that the
classifiers were not trained on. Lengths are in cell widths unless they say otherwise.
"""
