"""Walks an app by its own OpenAPI description, so that no route can be forgotten."""

from urllib.parse import quote

import schemathesis
from hypothesis import HealthCheck, assume, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from pegboard.web.middleware import MAX_HEADER_BYTES

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
SAMPLES = {"id": [1, 2], "language": ["en"]}


def operations(web):
    paths = web.json("/openapi.json")["paths"]
    return [(verb, path, found) for path, verbs in paths.items() for verb, found in verbs.items()]


def is_stream(operation):
    return "text/event-stream" in operation["responses"].get("200", {}).get("content", {})


def addresses(web):
    """Every address that gives a whole reply. A new parameter fails until it has samples."""
    found = ["/openapi.json", "/static/js/main.js"]
    for _, path, operation in operations(web):
        if "{" in path:
            name = path[path.index("{") + 1 : path.index("}")]
            found += [path.format_map({name: sample}) for sample in SAMPLES[name]]
        elif not is_stream(operation):
            found.append(path)
    return found


def fuzz(web, prefix="/"):
    schema = schemathesis.openapi.from_dict(web.json("/openapi.json"))
    for verb, path, operation in operations(web):
        if path.startswith(prefix) and not is_stream(operation):
            _fuzz_operation(schema[path][verb], web.url)


def _fuzz_operation(operation, url):
    good, bad = (operation.as_strategy(mode) for mode in schemathesis.GenerationMode)
    takes_input = operation.body or operation.query or operation.path_parameters

    @settings(max_examples=25, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(good | bad if takes_input else good)
    def holds(case):
        # Far past the limit, the server itself may answer 400, depending on how the bytes arrive.
        assume(len(quote(repr((case.path_parameters, case.query)))) < MAX_HEADER_BYTES)
        case.call_and_validate(base_url=url, checks=CHECKS, timeout=300)

    holds()
