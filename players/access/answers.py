from datetime import datetime
from typing import Annotated, TypedDict

from config.core.api.answers import one_of
from players.models import Scope, Token


class TokenJson(TypedDict):
    id: str
    name: str
    scopes: list[Annotated[str, one_of(Scope)]]
    created_at: datetime
    last_used_at: Annotated[datetime, "To within an hour."]
    never_used: Annotated[bool, "True if it is known that no request has carried it yet."]
    current: Annotated[bool, "Whether this request was made with it."]


class IssuedTokenJson(TokenJson):
    token: Annotated[str, "Shown once."]


class LinkCodeJson(TypedDict):
    link_code: Annotated[str, "Send it to `POST /tokens` on the other device."]
    expires_at: datetime


def token_json(token: Token, caller: Token) -> TokenJson:
    return {
        "id": token.pk,
        "name": token.name,
        "scopes": token.scopes,
        "created_at": token.created_at,
        "last_used_at": token.last_used_at,
        "never_used": token.never_used,
        "current": token == caller,
    }
