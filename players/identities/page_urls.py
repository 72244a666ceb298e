from config.core.api.paths import path
from players.identities import pages

urlpatterns = [path("sign-in/<key:name>", pages.back_from_provider)]
