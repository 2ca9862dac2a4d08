"""The address that other people reach this server by."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from campaigns.models._remote import PublicAddress

CHOICE = "address"  # in a query, and then in the session
# Containers, virtual machines and VPNs have addresses too, which phones on the Wi-Fi can't reach.
# Linux and macOS give a short name, such as "utun3", and Windows a description: "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vnic|vbox|tap|tun|utun|wg|ppp|ipsec|zt|feth)"
    r"|virtual|vpn|tunnel|tap-|tailscale|zerotier|loopback",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Reach:
    origin: str
    choices: tuple[str, ...]  # none if only this computer can connect
    given: PublicAddress | None = None


def reach(request: HttpRequest) -> Reach:
    """The one that this GM last picked, or else the likeliest."""
    given = _given()
    choices = list(dict.fromkeys(filter(None, [settings.PUBLIC_URL, given.origin if given else ""])))
    if settings.ON_LAN:
        choices += [f"http://{address}:{request.get_port()}" for address in network_addresses()]
    if request.GET.get(CHOICE) in choices:
        request.session[CHOICE] = request.GET[CHOICE]
    picked = request.session.get(CHOICE)
    origin = picked if picked in choices else next(iter(choices), f"{request.scheme}://{request.get_host()}")
    return Reach(str(origin), tuple(choices), given)


def _given() -> PublicAddress | None:
    """Read each time, so that every process stops answering to an old one at once."""
    return PublicAddress.objects.first()


def network_addresses() -> list[str]:
    """Read from the interfaces, sending nothing. Home networks come first."""
    ranked = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
            for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
                if not (address.is_loopback or address.is_link_local):
                    is_home = str(address).startswith("192.168.")
                    # A computer is ".1" on a network that it made for its guests. On the Wi-Fi, the router is.
                    is_own_network = str(address).endswith(".1")
                    ranked.append((is_virtual, is_own_network, not address.is_private, not is_home, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))
