"""One event's page, and the words that people add to the history."""
