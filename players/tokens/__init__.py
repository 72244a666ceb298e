"""Bearer tokens. `players.access` has the routes that hand them out."""
