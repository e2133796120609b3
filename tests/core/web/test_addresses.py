"""The address in a QR code is one that a phone in the hall can reach."""

import pytest
from ifaddr import IP, Adapter

from core.web import addresses
from core.web.addresses import Listening, local_network_addresses, shareable_url

LOOPBACK = ("lo", "127.0.0.1", 8)
WIFI = ("wlan0", "10.0.4.7", 24)
WIFI_6 = ("wlan0", ("fd00::7", 0, 0), 64)


@pytest.fixture
def machine(monkeypatch):
    def equip(*adapters, listening_on="0.0.0.0"):
        found = [Adapter(name, name, [IP(ip, prefix, name)]) for name, ip, prefix in adapters]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(Listening, "host", listening_on)

    return equip


@pytest.fixture
def link(rf):
    return lambda: shareable_url(rf.get("/", HTTP_HOST="localhost:8000"), "/m/abc/")


@pytest.mark.parametrize(
    "other",
    [
        ("tun0", "10.0.0.2", 24),
        ("utun3", "192.168.99.2", 24),
        ("office", "10.0.0.2", 32),
        ("Tailscale Tunnel", "100.101.1.2", 10),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("docker0", "172.17.0.1", 16),
    ],
)
def test_the_hall_s_network_comes_before_a_vpn_or_a_virtual_machine(machine, link, other):
    machine(LOOPBACK, other, ("eth0", "169.254.3.3", 16), WIFI, WIFI_6)
    assert local_network_addresses() == ["10.0.4.7", other[1]]
    assert link() == "http://10.0.4.7:8000/m/abc/"


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_server_for_this_computer_alone_names_no_other_address(machine, link, host):
    machine(LOOPBACK, WIFI, listening_on=host)
    assert link() == "http://localhost:8000/m/abc/"


def test_listening_on_ipv6_too_names_ipv4_first_and_puts_ipv6_in_brackets(machine, link):
    machine(WIFI_6, WIFI, listening_on="::")
    assert local_network_addresses() == ["10.0.4.7", "fd00::7"]
    machine(LOOPBACK, WIFI_6, listening_on="::")
    assert link() == "http://[fd00::7]:8000/m/abc/"
