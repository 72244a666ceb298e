"""Schemathesis, against the OpenAPI document, with real matches in play.

FUZZ_EXAMPLES sets how many requests each operation gets.
"""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.kit import contract
from tests.kit.api import handler
from tests.kit.worker import committing

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
schema = schemathesis.openapi.from_dict(contract.document())
schema.config.phases.coverage.enabled = False  # `test_odd_values` does that in far less time.


def application(environ, start_response):
    """The test client's handler, which leaves the test's transaction open."""
    with committing():
        response = handler()(environ)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.getvalue()]


@schema.parametrize()
@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 10)),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_no_request_is_a_500_and_every_answer_fits_its_schema(case, in_play):
    table, real = in_play
    for name in real.keys() & (case.path_parameters or {}).keys():
        case.path_parameters[name] = real[name]
    # The client for a WSGI application asks for gzip, but does not undo it.
    headers = {"Authorization": f"Bearer {table[0].token}", "Accept-Encoding": "identity"}
    response = case.call(app=application, headers=headers)
    case.validate_response(response, checks=CHECKS)
