"""A map or a position as text and as SVG."""
