"""What a tap can do. Each action is a function from one state to the next: see `table/taps.py`."""
