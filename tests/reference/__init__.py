"""What the database should compute, written slowly and plainly. Only tests use it."""
