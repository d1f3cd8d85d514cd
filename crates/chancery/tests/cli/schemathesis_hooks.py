"""Points most of schemathesis's calls at things that the demo has, so that they get real answers."""

import ipaddress
import itertools

import schemathesis

REAL = {
    "game": ["Vienna"],
    "variant": ["standard", "para-time", "fog-of-war"],
    "report": ["latest", "1"],
    "zine": ["the-night-courier"],
    "number": [1],
    "name": ["Vienna", "Riverbank Open", "The best ally"],
}
calls = itertools.count()


@schemathesis.hook
def before_call(context, case, kwargs):
    count = next(calls)
    # Each comes from a visitor of its own, as through a proxy, so that none is turned away for its rate.
    case.headers["X-Forwarded-For"] = str(ipaddress.IPv4Address(count))
    for name in case.path_parameters if count % 5 else ():
        case.path_parameters[name] = REAL[name][count // 5 % len(REAL[name])]
