"""What one viewer may see.

Templates, the API, exports and Discord get only objects that are built here, attribute by
attribute. Whatever is not copied into one stays hidden.
"""
