"""The other filters, each set up at its best, with data of its own and nothing outside."""
