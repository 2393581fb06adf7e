"""The campaign as a book, or one character's arc. `exchange/downloads` makes files of it."""
