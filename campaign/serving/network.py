"""Where the server listens, and the addresses at which people reach it."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError


@dataclass(frozen=True)
class Endpoint:
    ip: str
    port: int

    @property
    def on_every_network(self) -> bool:
        return ip_address(self.ip).is_unspecified

    @property
    def local_ip(self) -> str:
        """How this computer reaches it."""
        loopback = "::1" if ":" in self.ip else "127.0.0.1"
        return loopback if self.on_every_network else self.ip

    def urls(self) -> list[str]:
        """The likeliest to work for other people comes first."""
        ips = (_network_ips() if self.on_every_network else []) or [self.local_ip]
        return [f"http://{f'[{ip}]' if ':' in ip else ip}:{self.port}" for ip in ips]


def free_endpoint(host: str, port: int) -> Endpoint:
    """Granian shares its port with any other Granian, so a port in use has to be looked for."""
    if not 0 <= port <= 65535:
        raise CommandError("--port goes from 1 to 65535, or is 0 for any free port.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return Endpoint(*trial.getsockname()[:2])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason = f"Port {port} is in use, perhaps by Frayed. Stop that, or give another --port."
        elif error.errno == errno.EACCES:
            reason = f"This user may not serve on port {port}. Give a --port above 1023."
        else:
            reason = f"{host} is not an address of this computer. Try --host 0.0.0.0."
        raise CommandError(reason) from None


def _network_ips() -> list[str]:
    found = (
        ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # IPv4, which people can read out and type.
    )
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out 192.168.x.x, while containers and virtual machines favour 172.x.x.x.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
