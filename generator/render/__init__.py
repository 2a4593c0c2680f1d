"""Cards as SVG; sheets, extras and the report as PDF."""
