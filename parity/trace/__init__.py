"""Traceability: the matrix, joined to the SDKs' own test results and to what the scenarios showed."""
