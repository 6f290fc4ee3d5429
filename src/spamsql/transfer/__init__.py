"""Export and import: to and from our own JSON Lines format, and MongoDB's files."""
