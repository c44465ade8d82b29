"""Checks a machine against a build, and gives the fix for each fault. It changes nothing."""
