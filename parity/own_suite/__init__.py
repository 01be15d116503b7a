"""What `parity init` writes: a small working suite, and the JSON Schemas of its files. See docs/own-suite.md."""
