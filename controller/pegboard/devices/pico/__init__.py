"""The `serial` device: any of buttons, LEDs and a piezo, on a Pico over USB."""
