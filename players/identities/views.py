from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.pagination import PageQuery, page_of, paged
from config.core.rate_limits import RateLimit
from players.api.endpoints import PlayerView
from players.identities.answers import IdentityJson, identity_json
from players.identities.serializers import NewIdentitySerializer
from players.identities.services import link_identity, unlink_identity
from players.models import Scope

NEW_IDENTITIES = RateLimit("identities to link", "20/hour")


class IdentitiesView(PlayerView):
    scope = Scope.ACCOUNT
    # Its transaction would stay open while the provider's keys are fetched.
    stores_answers = False

    @extend_schema(
        operation_id="list_identities", parameters=[PageQuery], responses=page_of(IdentityJson)
    )
    def get(self, request: Request) -> Response:
        """The providers that you can sign in with."""
        return paged(self, self.player.identities.all(), identity_json)

    @extend_schema(
        operation_id="link_identity", request=NewIdentitySerializer, responses={201: IdentityJson}
    )
    def post(self, request: Request) -> Response:
        """Add a provider to sign in with. A guest thereby gets an account."""
        wanted = self.body(NewIdentitySerializer)
        NEW_IDENTITIES.spend(self.player.pk)
        return Response(identity_json(link_identity(self.token, **wanted)), status=201)


class IdentityView(PlayerView):
    scope = Scope.ACCOUNT

    @extend_schema(operation_id="unlink_identity", responses={204: None})
    def delete(self, request: Request, provider: str) -> Response:
        """Stop signing in with a provider. Repeating this request has no further effect."""
        unlink_identity(self.token, provider)
        return Response(status=204)
