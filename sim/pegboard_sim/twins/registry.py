"""Finds the twin in this package that plays a device."""

from importlib import import_module
from pkgutil import iter_modules

from pegboard.devices.registry import DEVICES
from pegboard_sim import twins
from pegboard_sim.twins.base import Twin


class _Twins(dict[str, type[Twin]]):
    def __missing__(self, name: str) -> type[Twin]:
        """Imports twins until one plays it, first any that is named like the device's module."""
        own = DEVICES[name].__module__.split(".")
        for module in sorted(iter_modules(twins.__path__), key=lambda each: each.name not in own):
            import_module(f"{twins.__name__}.{module.name}")
            if twin := next((each for each in Twin.__subclasses__() if name in each.plays), None):
                return self.setdefault(name, twin)
        raise KeyError(name)


TWINS = _Twins()
