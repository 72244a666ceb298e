"""The steps from a player's approval to an app's token. Secrets are stored only as digests."""

from django.db import models

from players.models import App, Token


class AuthorizationCode(models.Model):
    """It is deleted with the token that approved it, so none survives a password reset."""

    digest = models.CharField(primary_key=True, max_length=64, editable=False)
    app = models.ForeignKey(App, models.CASCADE, related_name="+")
    approver = models.ForeignKey(Token, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=100)
    redirect_uri = models.TextField(blank=True, help_text="Empty if the request named none.")
    code_challenge = models.CharField(max_length=128)
    expires_at = models.DateTimeField()
    exchanged_for = models.CharField(max_length=20, blank=True, help_text="A token's id.")

    code_challenge_method = "S256"

    def __str__(self) -> str:
        return f"Code for {self.app_id}"

    def get_redirect_uri(self) -> str:
        return self.redirect_uri


class DeviceState(models.TextChoices):
    PENDING = "pending"
    DENIED = "denied"
    APPROVED = "approved"
    EXCHANGED = "exchanged"


class DeviceRequest(models.Model):
    """A device's wait for a player to enter its `user_code`."""

    digest = models.CharField(primary_key=True, max_length=64, editable=False)
    user_code = models.CharField(max_length=9, unique=True)
    app = models.ForeignKey(App, models.CASCADE, related_name="+")
    approver = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    scope = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=DeviceState, default=DeviceState.PENDING)
    expires_at = models.DateTimeField()
    polled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Device request for {self.app_id}"

    def get_client_id(self) -> str:
        return self.app_id


class Family(models.Model):
    """One sign-in of an app: each refresh token that it has had, and its one access token.

    A refresh gives the same `Token` a new secret, so the devices that it registered stay.
    """

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, related_name="family")
    scope = models.CharField(max_length=100, help_text="As approved. A refresh may ask for less.")
    stem_digest = models.CharField(
        max_length=64, unique=True, help_text="Of the part that all its refresh tokens share."
    )
    current_digest = models.CharField(max_length=64)
    previous_digest = models.CharField(max_length=64, blank=True)
    salt = models.CharField(max_length=64)
    refreshed_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "families"

    def __str__(self) -> str:
        return f"Family of {self.token_id}"
