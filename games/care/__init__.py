"""Looking after a table: its name, a nudge, more time, an agreed end and its series."""
