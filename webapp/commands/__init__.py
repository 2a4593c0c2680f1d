"""One module for each subcommand, with a `run(args)` that gives the exit status."""
