"""A faulty network between two UDP ports of this process, on loopback."""

import socket
import threading
from contextlib import contextmanager, suppress
from itertools import count


@contextmanager
def relay(listener_port, fault):
    """Yields a port to connect to. fault(number, datagram) gives what is passed on in its place."""
    listener = ("127.0.0.1", listener_port)
    stop = threading.Event()

    def forward(middle):
        connector = None
        numbers = count()
        while not stop.is_set():
            with suppress(TimeoutError):
                data, source = middle.recvfrom(4096)
                if source != listener:
                    connector = source
                for datagram in fault(next(numbers), data):
                    middle.sendto(datagram, connector if source == listener else listener)

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as middle:
        middle.bind(("127.0.0.1", 0))
        middle.settimeout(0.02)
        thread = threading.Thread(target=forward, args=(middle,))
        thread.start()
        try:
            yield middle.getsockname()[1]
        finally:
            stop.set()
            thread.join()


FAULTS = {
    "lost": lambda data: [],
    "repeated": lambda data: [data, data, data],
    "truncated": lambda data: [data[:-1], data[:5], b""],
    "altered": lambda data: [data[:-5] + bytes([data[-5] ^ 1]) + data[-4:]],
}


def mixed_faults(number, data):
    """Spoils every third datagram, in each way in turn."""
    return list(FAULTS.values())[number // 3 % len(FAULTS)](data) if number % 3 == 0 else [data]
