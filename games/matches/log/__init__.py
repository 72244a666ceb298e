"""Reading and packing the event log: the feed, scored hands, records and `check_log`."""
