"""The page that scenes draw on, its widgets, and the routing of mouse and keys."""
