"""This machine's addresses, for phones on the same network."""

import socket
from ipaddress import IPv4Address

import ifaddr


def local_addresses() -> list[str]:
    """IPv4 addresses other than loopback; those that home routers hand out come first."""
    found = {
        IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10."), a))


def local_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
