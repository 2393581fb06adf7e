"""When the group meets, who is coming, and the calendar feeds."""
