"""Installs the tables and routines, and tells whether a database has them."""
