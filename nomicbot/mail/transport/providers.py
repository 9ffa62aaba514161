"""What the common mail providers want. Their limits change, so these stay on the low side."""

import re
from dataclasses import dataclass, field, replace

_COUNTRY = re.compile(r"(?:\.com?)?\.[a-z]{2}$|\.(?:com|net)$")


@dataclass(frozen=True, kw_only=True)
class Provider:
    """The settings that one mail provider needs, and advice on getting a login."""

    name: str
    domains: tuple[str, ...] = ()  # "yahoo.*" stands for the national ones too.
    advice: str = ""
    imap: dict[str, object] = field(default_factory=dict)
    smtp: dict[str, object] = field(default_factory=dict)
    oauth: dict[str, object] = field(default_factory=dict)
    proof_server: str | None = None  # None where the name varies from one message to the next.
    passwords: bool = True
    plus_addresses: bool = True
    keeps_names: bool = True  # It leaves the display name in From as it was written.


def _microsoft_login(tenant: str) -> dict[str, object]:
    base = f"https://login.microsoftonline.com/{tenant}/oauth2/v2.0"
    return {
        "device_url": f"{base}/devicecode",
        "token_url": f"{base}/token",
        "scope": "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send "
        "offline_access",
    }


_MICROSOFT = Provider(
    name="Microsoft 365",
    domains=("onmicrosoft.com",),
    advice="Microsoft takes OAuth2 only. Register an application in Microsoft Entra, allow public client "
    "flows, and copy its client ID. IMAP and authenticated SMTP must be on for the mailbox.",
    imap={"host": "outlook.office365.com", "junk_folder": "Junk Email"},
    smtp={"host": "smtp.office365.com", "security": "starttls", "per_minute": 25, "per_day": 9000},
    oauth=_microsoft_login("organizations"),
    proof_server="*",
    passwords=False,
    keeps_names=False,
)

OTHER = Provider(name="other", advice="Your provider's help pages name its IMAP and SMTP servers.")

PROVIDERS = {
    "gmail": Provider(
        name="Gmail",
        domains=("gmail.com", "googlemail.com"),
        advice="Turn on 2-Step Verification, then make an app password at "
        "https://myaccount.google.com/apppasswords. The account's own password will not work.",
        imap={"host": "imap.gmail.com", "junk_folder": "[Gmail]/Spam"},
        smtp={"host": "smtp.gmail.com", "per_minute": 30, "per_day": 450},
        oauth={
            "authorize_url": "https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent",
            "token_url": "https://oauth2.googleapis.com/token",
            "scope": "https://mail.google.com/",
        },
        proof_server="mx.google.com",
    ),
    "microsoft": _MICROSOFT,
    "outlook": replace(
        _MICROSOFT,
        name="Outlook.com",
        domains=("outlook.*", "hotmail.*", "live.*", "msn.com"),
        imap={"host": "outlook.office365.com", "junk_folder": "Junk"},
        smtp={"host": "smtp-mail.outlook.com", "security": "starttls", "per_minute": 25, "per_day": 280},
        oauth=_microsoft_login("consumers"),
    ),
    "fastmail": Provider(
        name="Fastmail",
        domains=("fastmail.*",),
        advice="Make an app password with access to IMAP and SMTP under Settings, Privacy & Security.",
        imap={"host": "imap.fastmail.com", "junk_folder": "Spam"},
        smtp={"host": "smtp.fastmail.com", "per_minute": 30, "per_day": 3500},
    ),
    "icloud": Provider(
        name="iCloud",
        domains=("icloud.com", "me.com", "mac.com"),
        advice="Make an app-specific password at https://account.apple.com, under Sign-In and Security.",
        imap={"host": "imap.mail.me.com", "junk_folder": "Junk"},
        smtp={"host": "smtp.mail.me.com", "security": "starttls", "per_minute": 20, "per_day": 900},
        proof_server="dmarc.icloud.com",
    ),
    "yahoo": Provider(
        name="Yahoo",
        domains=("yahoo.*", "ymail.com", "rocketmail.com"),
        advice="Make an app password on Yahoo's Account Security page.",
        imap={"host": "imap.mail.yahoo.com", "junk_folder": "Bulk"},
        smtp={"host": "smtp.mail.yahoo.com", "per_minute": 10, "per_day": 450},
        plus_addresses=False,
    ),
    "gmx": Provider(
        name="GMX",
        domains=("gmx.*",),
        advice="Turn on IMAP access in GMX's settings. For gmx.com, change both hosts to end in gmx.com.",
        imap={"host": "imap.gmx.net"},
        smtp={"host": "mail.gmx.net", "security": "starttls", "per_minute": 10, "per_day": 200},
        plus_addresses=False,
    ),
    "other": OTHER,
}


def provider_of(address: str) -> str:
    """The key in PROVIDERS that the address suggests."""
    domain = "." + address.rpartition("@")[2].lower()
    anywhere = _COUNTRY.sub(".*", domain)
    for key, provider in PROVIDERS.items():
        if any(domain.endswith(f".{own}") or anywhere == f".{own}" for own in provider.domains):
            return key
    return "other"


def replaces_names(address: str, smtp_host: str | None) -> bool:
    """Whether the provider of this account may put a display name of its own in From."""
    own = PROVIDERS[provider_of(address)]
    return any(
        not each.keeps_names
        for each in PROVIDERS.values()
        if each is own or each.smtp.get("host") == smtp_host
    )
