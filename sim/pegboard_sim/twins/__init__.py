"""The simulated twin of each device, which lies below its real driver. `base` says how."""
