"""Whether a player may take part: mutes, suspensions, vacations and deletion."""
