"""Fixtures, matrix and pins as typed values."""
