"""USB and Bluetooth keyboards, number pads and gamepads, as the event devices of Linux."""
