"""The subcommands, one job a file."""
