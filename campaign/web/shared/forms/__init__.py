"""Forms, fields and widgets that more than one feature uses."""
