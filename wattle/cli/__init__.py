"""The wattle command; one module for each subcommand."""
