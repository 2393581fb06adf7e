"""Reading the history: the timeline, recaps and the chronicle."""
