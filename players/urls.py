from config.core.api.paths import path
from players.access import views as access
from players.accounts import views as accounts
from players.blocks import views as blocks
from players.friends import views as friends
from players.identities import views as identities
from players.merging import views as merging
from players.profile import views as profile

urlpatterns = [
    path("guests", profile.GuestsView.as_view()),
    path("accounts", accounts.AccountsView.as_view()),
    path("tokens", access.SignInView.as_view()),
    path("password-resets", accounts.PasswordResetsView.as_view()),
    path("password-resets/confirm", accounts.ConfirmPasswordResetView.as_view()),
    path("email-verifications/confirm", accounts.ConfirmEmailView.as_view()),
    path("me", profile.MeView.as_view()),
    path("me/export", profile.ExportView.as_view()),
    path("me/password", accounts.PasswordView.as_view()),
    path("me/email-verifications", accounts.EmailVerificationsView.as_view()),
    path("me/identities", identities.IdentitiesView.as_view()),
    path("me/identities/<key:provider>", identities.IdentityView.as_view()),
    path("me/merges", merging.MergesView.as_view()),
    path("me/link-codes", access.LinkCodesView.as_view()),
    path("me/tokens", access.TokensView.as_view()),
    path("me/tokens/current", access.CurrentTokenView.as_view()),
    path("me/tokens/unseen/<key:key>", access.UnseenTokenView.as_view()),
    path("me/tokens/<key:token_id>", access.TokenView.as_view()),
    path("me/friends", friends.FriendsView.as_view()),
    path("me/friends/<key:player>", friends.FriendView.as_view()),
    path("players", friends.SearchView.as_view()),
    path("me/blocks", blocks.BlocksView.as_view()),
    path("me/blocks/<key:player>", blocks.BlockView.as_view()),
]
