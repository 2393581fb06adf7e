"""Running the site: its data folder, its database at start-up, static files and the server."""
