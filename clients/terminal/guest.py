"""Playing as a guest."""

from blacklady_client import Client, Refused

from clients.terminal.saved import SavedToken

GUESTS_KEPT = 20


def sign_in(client: Client, saved: SavedToken) -> None:
    """Sign in as the latest saved guest that the server knows, or as a new one.

    A refused token stays saved: it is its guest's only key, and that database may come back.
    """
    tokens = (saved.read() or "").split()
    for token in tokens:
        client.token = token
        try:
            client.get("/me")
        except Refused as refusal:
            if refusal.code != "not_authenticated":
                raise
        else:
            return
    saved.write("\n".join([client.sign_in_as_guest()["token"], *tokens][:GUESTS_KEPT]))
