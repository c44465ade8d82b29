"""The buttons, displays and sounders that a board can have. `base` says how to add one."""
