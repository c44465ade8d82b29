"""Publishes the public status and its events to an MQTT broker, and accepts no commands."""
