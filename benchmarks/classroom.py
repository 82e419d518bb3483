"""Thirty visitors on one process, speaking Streamlit's protocol as their browsers would."""

import asyncio
import json
import os
import random
import time

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.measure import ms
from tests.browser.driver import serve

VISITORS = 30
SECONDS = float(os.environ.get("CLASS_SECONDS", 300))


async def next_view(socket, request):
    """Send the request, and give the stage's delta and payload once the run has ended."""
    await socket.send(request.SerializeToString())
    while True:
        message = ForwardMsg.FromString(await socket.recv())
        element = message.delta.new_element
        assert not element.HasField("exception"), element.exception.message
        if element.bidi_component.bytes:
            found = message.delta, json.loads(element.bidi_component.bytes)
        if message.HasField("navigation"):
            request.rerun_script.page_script_hash = message.navigation.page_script_hash
        if message.HasField("script_finished"):
            return found


def shown(parts):
    """Setting -> value, for every slider and choice."""
    return {part["key"]: part["value"] for part in parts if isinstance(part, dict) and "value" in part}


async def attend(url, number, latencies):
    rng, own = random.Random(number), {}
    await asyncio.sleep(rng.uniform(0, 5))
    async with connect(
        url.replace("http", "ws") + "_stcore/stream",
        subprotocols=["streamlit"],
        max_size=None,
        compression=None,
    ) as socket:
        request = BackMsg()
        request.rerun_script.SetInParent()
        delta, view = await next_view(socket, request)
        parts = view["parts"]
        request.rerun_script.fragment_id = delta.fragment_id
        trigger = request.rerun_script.widget_states.widgets.add()
        trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{delta.new_element.bidi_component.id}__events"
        end, changes = time.monotonic() + SECONDS, {"data.seed": number}
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(1, 5))
            value = {
                "id": view["answered"] + 1,
                "events": [{"name": "set", "changes": changes}],
                "dragging": None,
                "held": view["digests"] + view["passages"],
            }
            trigger.json_trigger_value = json.dumps([{"event": "request", "value": value}])
            start = time.perf_counter()
            _, view = await next_view(socket, request)
            latencies.append(time.perf_counter() - start)
            own |= changes
            parts = {digest: (parts | view["parts"])[digest] for digest in view["digests"]}
            assert own.items() <= shown(parts.values()).items(), "a visitor saw another's state"
            options = {
                "display.blend": rng.randint(0, 100) / 100,
                "data.separation": rng.randint(0, 60) / 10,
                "data.far_count": rng.randint(0, 40),
                "display.map": rng.choice(["loss", "curvature", "surface"]),
                "run.method": rng.choice(["gd", "adam", "damped-newton"]),
            }
            changes = dict([rng.choice(list(options.items()))])


def classroom():
    latencies, memory = [], []

    async def watch(process):
        for _ in range(5):
            await asyncio.sleep(SECONDS / 5)
            memory.append(process.memory_info().rss / 1e6)

    async def lesson(url, process):
        await asyncio.gather(watch(process), *(attend(url, number, latencies) for number in range(VISITORS)))

    with serve() as (url, process):
        asyncio.run(lesson(url, psutil.Process(process.pid)))
    middle, slow = np.quantile(latencies, [0.5, 0.95])
    yield f"{len(latencies):,} changes, no errors", f"median {ms(middle)}", f"95th percentile {ms(slow)}"
    yield "memory after each fifth of the time", ", ".join(f"{each:.0f}" for each in memory) + " MB"
