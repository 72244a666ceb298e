"""What the web server runs.

Requests go through WSGI, which costs half the CPU of Django's ASGI handler. The layers around
it do the waiting, for slow clients and for feeds, so that no thread has to.
"""

from config import wsgi  # Sets Django up, which the imports below need.
from config.server.bridge import Bridge
from config.server.callers import Callers
from config.server.lifespan import Lifespan
from config.server.monitoring.requests import Observed
from config.server.parking.layer import Parking
from players.api.authentication import find_caller

_bridge = Bridge(wsgi.application, Callers(find_caller))
application = Lifespan(Observed(Parking(_bridge)), _bridge.threads)
