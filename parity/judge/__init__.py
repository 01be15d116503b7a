"""Outcomes in, findings and a verdict out. No I/O."""
