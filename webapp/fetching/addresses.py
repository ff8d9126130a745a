"""Which addresses a fetch may connect to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_NAT64 = ip_network("64:ff9b::/96")
_ROUTABLE_IPV6 = ip_network("2000::/3")


def is_public(address: str) -> bool:
    found = ip_address(address.partition("%")[0])
    if isinstance(found, IPv6Address):
        # These forms carry an IPv4 address inside, and reach that.
        translated = IPv4Address(int(found) & 0xFFFFFFFF) if found in _NAT64 else None
        if inner := found.ipv4_mapped or found.sixtofour or translated:
            return is_public(str(inner))
        return found in _ROUTABLE_IPV6 and found.is_global
    return found.is_global and not found.is_multicast and found not in ip_network("192.0.0.0/24")
