"""Files that come in and go out: campaigns, timelines and characters.

A file that cannot be used raises `Refused`, with a reason for the person who gave it.
"""
