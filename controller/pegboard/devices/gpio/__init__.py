"""The `gpio` device: buttons and an encoder on the Pi's pins."""
