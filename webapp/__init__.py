"""The web pages, the REST API and the `onematch` command."""
