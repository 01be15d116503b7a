"""Plays scenarios on the Python SDK. It imports the SDK, and never `parity`."""
