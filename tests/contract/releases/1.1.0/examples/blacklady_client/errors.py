from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


class Refused(Exception):
    """The server said no, and changed nothing. Branch on `code`; `problem` is all that it said."""

    def __init__(self, problem: Json, retry_after: float = 0) -> None:
        super().__init__(problem["detail"])
        self.problem = problem
        self.code: str = problem["code"]
        self.retry_after = retry_after


class Unreachable(Exception):
    """No usable answer came. The request may or may not have taken effect."""

    def __init__(self, *args: object, retry_after: float = 0) -> None:
        super().__init__(*args)
        self.retry_after = retry_after
