"""Swiss: entrants meet each other, in rounds paired by their standings."""
