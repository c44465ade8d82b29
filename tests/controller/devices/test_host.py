import pytest

from pegboard.devices.hardware import host_for_play
from pegboard_sim.host import SimulatedHost


@pytest.mark.parametrize(
    ("is_pi", "is_service", "halts"),
    [(True, False, True), (False, True, True), (False, False, False)],
)
def test_the_menu_never_powers_off_somebodys_laptop(monkeypatch, is_pi, is_service, halts):
    machine, stops = SimulatedHost(), []
    if not is_pi:
        machine.files.clear()
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    if is_service:
        monkeypatch.setenv("NOTIFY_SOCKET", "@systemd")
    host = host_for_play(lambda: stops.append("stopped"), machine)
    monkeypatch.setattr(host, "run", machine.run)

    host.power_off()

    assert (machine.powered_off, bool(stops)) == (halts, not halts)
