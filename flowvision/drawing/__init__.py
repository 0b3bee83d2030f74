"""Overlays, drawn boards, animations, terminal boards and debug sheets."""
