"""One match: changing it under its lock, its log, its clocks, and showing it to a viewer."""
