from typing import Annotated, NotRequired, TypedDict


class PlayerJson(TypedDict):
    id: str
    display_name: str
    automated: Annotated[bool, "Whether it is a program."]
    deleted: NotRequired[Annotated[bool, "Only there, and true, once the account is deleted."]]
