"""The JSON API. Like the pages, it writes through `play` and reads through `visible`."""
