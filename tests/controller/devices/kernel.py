"""The kernel's side of gpiod: chips and line requests, under the library's own types."""

import errno
import os
from collections import deque
from types import SimpleNamespace

EBUSY = OSError(errno.EBUSY, os.strerror(errno.EBUSY))


class Kernel:
    """`module` is gpiod with these chips in the place of /dev/gpiochip*."""

    def __init__(self, gpiod, labels):
        self.gpiod, self.labels = gpiod, labels
        self.requests, self.holders, self.low, self.open_chips = {}, {}, set(), 0
        self.module = SimpleNamespace(**vars(gpiod) | {"Chip": lambda path: Chip(self, path)})

    def move(self, line, low, nanoseconds):
        self.low = self.low | {line} if low else self.low - {line}
        if line in self.requests:
            self.requests[line].queue(low, nanoseconds)


class Chip:
    def __init__(self, kernel, path):
        self.kernel, self.path = kernel, path
        if path not in kernel.labels:
            raise FileNotFoundError(path)
        kernel.open_chips += 1

    def get_info(self):
        return SimpleNamespace(label=self.kernel.labels[self.path])

    def get_line_info(self, line):
        holder = self.kernel.holders.get(line)
        return SimpleNamespace(used=holder is not None, consumer=holder)

    def request_lines(self, config, consumer, event_buffer_size=16):
        ((line, settings),) = config.items()
        if line in self.kernel.holders:
            raise EBUSY
        self.kernel.holders[line] = consumer
        self.kernel.requests[line] = Request(self.kernel, line, settings, event_buffer_size)
        return self.kernel.requests[line]

    def close(self):
        self.kernel.open_chips -= 1


class Request:
    """Its file is readable for as long as an edge is queued. A full queue drops its oldest."""

    def __init__(self, kernel, line, settings, size):
        self.kernel, self.line, self.settings = kernel, line, settings
        self.fd = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_SEMAPHORE)
        self.reads, self.error = 0, None
        self._events = deque(maxlen=size)

    def __bool__(self):
        return self.kernel.requests.get(self.line) is self

    def queue(self, low, nanoseconds):
        gpiod = self.kernel.gpiod
        if self.settings.edge_detection is gpiod.line.Edge.BOTH:
            kind = gpiod.EdgeEvent.Type["FALLING_EDGE" if low else "RISING_EDGE"]
            has_room = len(self._events) < self._events.maxlen
            self._events.append(gpiod.EdgeEvent(kind.value, nanoseconds, self.line, 0, 0))
            os.eventfd_write(self.fd, has_room)

    def read_edge_events(self, max_events=64):
        self.reads += 1
        if self.error:
            raise self.error
        # With nothing queued the kernel would block for good. This raises.
        os.eventfd_read(self.fd)
        events = [self._events.popleft()]
        try:
            while len(events) < max_events and os.eventfd_read(self.fd):
                events.append(self._events.popleft())
        except BlockingIOError:
            pass
        return events

    def get_value(self, line):
        values = self.kernel.gpiod.line
        is_high = self.settings.bias is values.Bias.PULL_UP and line not in self.kernel.low
        return values.Value(int(is_high))

    def reconfigure_lines(self, config):
        self.settings = config[self.line]

    def release(self):
        os.close(self.fd)
        del self.kernel.requests[self.line], self.kernel.holders[self.line]
