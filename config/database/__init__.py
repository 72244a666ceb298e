"""Looking after the database: its version, SQLite's checkpoints, backups and restores."""
