"""The site's pages, a folder for each feature. `templates/` and `tests/web/` mirror them."""
