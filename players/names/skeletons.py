"""Which names look alike, by the confusable skeleton of Unicode's UTS #39.

Usernames' skeletons are stored, so a change here or in ICU's data needs a migration.
"""

from icu import SpoofChecker

from players.names.rules import username_key

_CHECKER = SpoofChecker()


def skeleton(text: str) -> str:
    """Texts that can be taken for each other have the same one. "maple" gives "rnaple"."""
    return str(_CHECKER.getSkeleton(0, text))  # ICU no longer uses the first argument.


def username_skeletons(username: str) -> tuple[str, str]:
    """Of the name as it is written, and in lower case. Names that share either are one name.

    "Ian" looks like "lan", and is also "ian". One key for both would make "mail" and "mall" alike.
    """
    return _in_any_case(username), _in_any_case(username_key(username))


def _in_any_case(name: str) -> str:
    # Twice, as a small letter can have a look-alike that its capital lacks: "m" has "rn".
    return skeleton(skeleton(name).casefold()).casefold()
