"""Makes the reader's classifier from boards that it draws itself: `python -m training`.

The drawing here shares no code with `samples`, so the round-trip tests read pictures that the
classifier was not trained on. Lengths are in cell widths unless they say otherwise.
"""
