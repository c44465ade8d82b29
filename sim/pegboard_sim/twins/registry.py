"""Every twin in this package, under the name of each device that it plays."""

from importlib import import_module
from pkgutil import iter_modules

from pegboard_sim import twins
from pegboard_sim.twins.base import Twin

for _module in iter_modules(twins.__path__, f"{twins.__name__}."):
    import_module(_module.name)

TWINS: dict[str, type[Twin]] = {name: twin for twin in Twin.__subclasses__() for name in twin.plays}
