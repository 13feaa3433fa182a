"""One module per section of compare.py."""
