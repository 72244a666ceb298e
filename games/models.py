"""Each feature keeps its own models. Django finds those with the label `games` through this."""

import games.lobby.models
import games.matches.clocks.models
import games.matches.models
import games.matches.vacations.models  # noqa: F401
