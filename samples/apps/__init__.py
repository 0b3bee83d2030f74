"""Levels as other apps and printed Numberlink show them. Start at screenshot.py."""
