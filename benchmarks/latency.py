"""A relay on this machine that delays every byte, as the way to a hosted demo does."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.browser.driver import free_port


@contextmanager
def delayed(url, round_trip):
    loop, port = asyncio.new_event_loop(), free_port()

    async def pump(reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(2**20):
                loop.call_later(round_trip / 2, writer.write, chunk)
        loop.call_later(round_trip, writer.close)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", port), loop).result()
    yield f"http://127.0.0.1:{port}/"
    loop.call_soon_threadsafe(server.close)
