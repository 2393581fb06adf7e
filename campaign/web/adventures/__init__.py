"""Making, changing and copying whole adventures."""
