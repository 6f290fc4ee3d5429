"""Openers for the formats that messages come in. They extract text; the database tokenises it."""
