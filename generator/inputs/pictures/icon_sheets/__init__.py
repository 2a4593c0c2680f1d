"""A sheet of icons, split so that each is a picture file of its own. Start at `icon_sheet`."""
