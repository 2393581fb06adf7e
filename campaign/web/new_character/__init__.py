"""Making a character, or claiming one."""
