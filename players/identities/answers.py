from datetime import datetime
from typing import Annotated, NotRequired, TypedDict

from players.identities.id_tokens import IdToken
from players.identities.models import Identity


class IdentityJson(TypedDict):
    provider: str
    subject: Annotated[str, "The provider's id for you: an ID token's `sub`."]
    created_at: datetime


class IdentitiesExport(TypedDict):
    identities: list[IdentityJson]


class ProviderRequestJson(TypedDict):
    url: Annotated[str, "Send the browser here."]
    nonce: Annotated[str, "Keep it secret. It opens the answer."]
    redirect_uri: Annotated[str, "Where the provider sends the browser back."]


class ProviderCredentialsJson(TypedDict):
    provider: str
    id_token: str
    nonce: str
    authorization_code: NotRequired[Annotated[str, "Only Apple's."]]
    redirect_uri: NotRequired[Annotated[str, "With `authorization_code`."]]


class ProviderAnswerJson(TypedDict):
    credentials: ProviderCredentialsJson
    player_id: Annotated[str | None, "Whom the identity signs in as. Null if it is new."]


def credentials_json(token: IdToken) -> ProviderCredentialsJson:
    shown: ProviderCredentialsJson = {
        "provider": token.provider.name,
        "id_token": token.text,
        "nonce": token.nonce,
    }
    if token.authorization_code:
        shown["authorization_code"] = token.authorization_code
        shown["redirect_uri"] = token.redirect_uri
    return shown


def identity_json(identity: Identity) -> IdentityJson:
    return {
        "provider": identity.provider,
        "subject": identity.subject,
        "created_at": identity.created_at,
    }
