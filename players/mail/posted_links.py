"""Reading a mailed link that a page has posted back."""

import re

_CODE = re.compile(r"(?:^|[#?&])code=([\w.-]+)")


def code_in(link: str) -> str:
    """A mail service may have added parameters of its own."""
    found = _CODE.search(link)
    return found[1] if found else ""
