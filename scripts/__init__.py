"""Tools for those who work on parity itself. Run each as `python -m scripts.NAME`."""
