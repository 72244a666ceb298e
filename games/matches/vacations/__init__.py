"""Vacations: the allowance and its endpoint. `timers.py` says which clocks one stops."""
