"""From a picture to a `Reading`, a module a stage."""
