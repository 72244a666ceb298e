"""Django looks here for the models of the app `games`. Each is defined in its feature's folder."""

import games.care.models
import games.lobby.models
import games.matches.clocks.models
import games.matches.models
import games.matches.vacations.models  # noqa: F401
