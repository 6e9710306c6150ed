"""Who may use the server."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address

from fastapi import HTTPException, Request

from extrait.errors import OptionError

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Access:
    """The address listened on, the API key, and other names by which the server is reached."""

    host: str
    key: str | None = field(default=None, repr=False)
    other_names: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.key is None and not self.is_loopback:
            raise OptionError(
                f'other machines could reach "{self.host}", so it needs an API key. '
                "Set EXTRAIT_API_KEY."
            )
        if self.key is not None and not (self.key and all("!" <= each <= "~" for each in self.key)):
            raise OptionError("the API key must be letters, digits or signs of ASCII, no spaces.")
        for name in self.other_names:
            if "*" in name or "/" in name or ":" in name.rpartition("]")[2]:
                raise OptionError(f'--allow-host takes a name alone, not "{name}".')

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    @property
    def host_in_url(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def host_names(self) -> list[str]:
        """On loopback, any other Host is a web site that pointed its name at this machine."""
        if not self.is_loopback and not self.other_names:
            return ["*"]
        return [*_LOOPBACK_NAMES, self.host_in_url, *self.other_names]

    def check(self, request: Request) -> None:
        """Refuse a request before its body is read."""
        headers = request.headers
        # A browser lets any site post a form here, though not read the answer.
        if request.method == "POST" and headers.get("sec-fetch-site") == "cross-site":
            raise HTTPException(403, "other web sites may not use this server.")
        if self.key is None:
            return
        scheme, _, token = headers.get("authorization", "").partition(" ")
        given = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        if not compare_digest(given.encode(), self.key.encode()):
            raise HTTPException(
                401,
                'no API key, or a wrong one. Send "Authorization: Bearer KEY".',
                {"WWW-Authenticate": "Bearer"},
            )
