"""Generates scenarios, tells new causes from known ones, and shrinks each to a small fixture."""
