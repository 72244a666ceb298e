from players.models import Player


def verified_owner(address: str) -> Player | None:
    return Player.objects.filter(email=address.lower(), email_verified_at__isnull=False).first()
