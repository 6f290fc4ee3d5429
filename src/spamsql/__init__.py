"""A per-user spam filter that lives inside MySQL."""
