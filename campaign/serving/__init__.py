"""Running the site: its data folder, its database, backups, static files and the server."""
