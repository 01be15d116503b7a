"""Plays scenarios through the SDKs' real provider classes, against a loopback server. See docs/wire.md."""
