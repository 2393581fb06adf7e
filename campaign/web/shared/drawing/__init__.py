"""What templates are given to draw: buttons, scenes, charts, filters and functions."""
