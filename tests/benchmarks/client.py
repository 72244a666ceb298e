"""A keep-alive HTTP client that is light enough to share two cores with what it measures."""

import asyncio
import gzip
import time
from urllib.parse import urlsplit

import orjson

from tests.kit.tables import first_legal

GZIP_MAGIC = b"\x1f\x8b"


class Connection:
    @classmethod
    async def to(cls, url, forwarded_for=None):
        connection = cls()
        connection.headers = {"Accept-Encoding": "gzip"}  # as browsers and phones do
        if forwarded_for:
            connection.headers["X-Forwarded-For"] = forwarded_for
        connection.reader, connection.writer = await asyncio.open_connection(
            "127.0.0.1", urlsplit(url).port
        )
        return connection

    def send(self, method, path, authorization, body=None, accept="*/*", headers=None):
        data = b"" if body is None else orjson.dumps(body)
        more = self.headers | (headers or {})
        lines = "".join(f"{name}: {value}\r\n" for name, value in more.items())
        head = (
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: {authorization}\r\nAccept: {accept}\r\n{lines}"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        self.writer.write(head.encode() + data)

    async def receive_any(self):
        """The status, and the body as it was sent."""
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        status = int(head.split()[1])
        length = 0 if status == 204 else int(head.split(b"content-length: ")[1].split()[0])
        return status, await self.reader.readexactly(length)

    async def receive(self):
        status, body = await self.receive_any()
        if body.startswith(GZIP_MAGIC):
            body = gzip.decompress(body)
        assert status < 300, body
        return orjson.loads(body)

    async def timed(self, *request):
        """The seconds that a request takes."""
        started = time.perf_counter()
        self.send(*request)
        await self.receive()
        return time.perf_counter() - started

    async def request(self, *request):
        self.send(*request)
        return await self.receive()

    async def new_guest(self):
        """Their authorization."""
        return f"Bearer {(await self.request('POST', '/guests', '', {}))['token']}"

    async def answer_prompt(self, path, authorization, match):
        return await self.request(
            "POST", f"{path}/moves", authorization, first_legal(match["you"]["prompt"])
        )

    def close(self):
        self.writer.close()
