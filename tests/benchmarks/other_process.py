"""A move whose listeners are all in another web process, against one with them in the mover's."""

from functools import partial

from tests.benchmarks.listeners import Polls, Stream
from tests.benchmarks.move_cost import Audience, compare
from tests.benchmarks.rig import WebProcesses

KINDS = {"streams": Stream, "long polls": Polls}


async def measure(rig):
    with rig.service(workers=2) as service:
        webs, audiences = WebProcesses(service), {}
        for name, kind in KINDS.items():
            for process, where in enumerate(("here", "elsewhere")):
                audience = Audience(f"told to four {name} {where}", None, kind)
                await audience.gather(await webs.connect(0), partial(webs.connect, process))
                audiences[name, where] = audience
        await compare(rig, service, list(audiences.values()))
    for name in KINDS:
        ratio = audiences[name, "elsewhere"].cpu_ms / audiences[name, "here"].cpu_ms
        rig.report(f"{name} elsewhere, against here", ratio, "x", 1.2)
