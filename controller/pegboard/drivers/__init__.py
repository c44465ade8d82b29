"""Hardware drivers. They give the game debounced inputs, and send its pixels and tones."""
