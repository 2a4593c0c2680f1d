"""Playing a finished deck in the browser, alone or in a room."""
