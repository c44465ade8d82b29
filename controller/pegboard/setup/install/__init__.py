"""Installs and removes the service. Each is a plan of steps, which a dry run prints."""
