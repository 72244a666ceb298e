"""Where a long poll or a stream waits, with no thread. `layer.py` is the way in."""
