"""config.toml, overridden from the environment. config.example.toml explains each key."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from nomicbot.atomic import write_atomically
from nomicbot.english.spelling import did_you_mean
from nomicbot.errors import Mistake
from nomicbot.resources import shipped

CONFIG = "config.toml"
LOOPBACK = frozenset({"127.0.0.1", "::1", "localhost"})
_PREFIX = "NOMICBOT_"
_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]+@[a-z0-9-]+(\.[a-z0-9-]+)*")

Mode = Literal["external", "builtin"]
Security = Literal["tls", "starttls", "none"]
Values = Mapping[str, Mapping[str, object]]


def plain_address(text: str) -> str:
    """The address in lower case. Raises ValueError for anything else."""
    address = text.strip().lower()
    if len(address) > 254 or not _ADDRESS.fullmatch(address):
        raise ValueError("should be a plain address, such as nomic@example.org")
    return address


def _one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("should be one line of text")
    return text.strip()


def _host(text: str) -> str | None:
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{0,63}|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", text):
        raise ValueError("should be a host's name alone, such as mail.example.org")
    return text or None


def _token_url(text: str) -> str:
    url = urlsplit(text)
    if not (url.scheme == "https" and url.hostname) and not (
        url.scheme == "http" and url.hostname in LOOPBACK
    ):
        raise ValueError("should start with https://")
    return text


PlainAddress = Annotated[str, AfterValidator(plain_address)]
OneLine = Annotated[str, AfterValidator(_one_line)]
HostName = Annotated[str, AfterValidator(_host)]
OwnHost = Annotated[str, Field(min_length=1), AfterValidator(_host)]  # An empty one would mean every address.
TokenUrl = Annotated[str, AfterValidator(_token_url)]
Port = Annotated[int, Field(ge=0, le=65535)]
Count = Annotated[int, Field(ge=0)]
Seconds = Annotated[float, Field(gt=0, le=86400)]


class ConfigTable(BaseModel):
    """One [table] of config.toml."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, coerce_numbers_to_str=True)


class Bot(ConfigTable):
    address: PlainAddress
    name: OneLine = "Nomicbot"


class List(ConfigTable):
    address: PlainAddress
    id: OneLine | None = None
    mode: Mode | None = None
    auto_submitted: bool = True
    shadow: bool = False


class Proof(ConfigTable):
    server: OneLine | None = None
    strict: bool = False


class Server(ConfigTable):
    """What IMAP and SMTP have in common."""

    TABLE: ClassVar[str]
    PORTS: ClassVar[dict[Security, int]]

    host: HostName | None = None
    port: Port = 0
    security: Security = "tls"
    ca_file: Path | None = None
    user: OneLine | None = None
    auth: Literal["password", "oauth"] = "password"
    password: SecretStr | None = None
    password_file: Path | None = None
    timeout_seconds: Seconds = 30

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.password is not None and self.password_file:
            raise ValueError("has both password and password_file: keep one")
        plain_ports = self.PORTS["starttls"], self.PORTS["none"]
        if "security" not in self.model_fields_set and self.port in plain_ports:
            self.security = "starttls"
        self.port = self.port or self.PORTS[self.security]
        return self

    def secret(self) -> str | None:
        """The password. Its file is read only now, so that commands that never log in do not need it."""
        if not self.password_file:
            return self.password.get_secret_value() if self.password else None
        try:
            return self.password_file.read_text(encoding="utf-8").rstrip("\r\n")
        except (OSError, UnicodeError) as error:
            why = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
            raise Mistake(f"{self.TABLE}.password_file: cannot read {self.password_file}: {why}.") from None


class Imap(Server):
    """The mailbox that the bot reads."""

    TABLE = "imap"
    PORTS: ClassVar[dict[Security, int]] = {"tls": 993, "starttls": 143, "none": 143}

    folder: OneLine = "INBOX"
    junk_folder: OneLine | None = None
    poll_seconds: Seconds = 30
    idle: bool = True


class Smtp(Server):
    """The server that the bot sends through, and how fast."""

    TABLE = "smtp"
    PORTS: ClassVar[dict[Security, int]] = {"tls": 465, "starttls": 587, "none": 25}

    per_minute: Count = 30
    per_day: Count = 0
    per_message: Annotated[int, Field(ge=1)] = 50
    timeout_seconds: Seconds = 60


class OAuth(ConfigTable):
    """The provider that gives tokens to log in with."""

    client_id: OneLine | None = None
    client_secret: SecretStr | None = None
    token_url: TokenUrl | None = None
    authorize_url: TokenUrl | None = None
    device_url: TokenUrl | None = None
    scope: OneLine = ""


class ListenerTable(ConfigTable):
    host: OwnHost = "127.0.0.1"
    port: Port = 8025
    protocol: Literal["smtp", "lmtp"] = "smtp"


class StoreTable(ConfigTable):
    url: str | None = Field(default=None, repr=False)  # It may hold a password.
    backups: int = Field(default=7, ge=0)
    backup_folder: Path = Path("backups")


class Web(ConfigTable):
    site: Path | None = None
    serve: bool = False
    host: OwnHost = "127.0.0.1"
    port: Port = 8080
    url: OneLine | None = None


class Settings(BaseSettings):
    """All of config.toml, and the folder that holds it."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_nested_delimiter="__", extra="forbid", hide_input_in_errors=True
    )

    bot: Bot
    list: List
    proof: Proof = Field(default_factory=Proof)
    imap: Imap = Field(default_factory=Imap)
    smtp: Smtp = Field(default_factory=Smtp)
    oauth: OAuth = Field(default_factory=OAuth)
    listener: ListenerTable = Field(default_factory=ListenerTable)
    store: StoreTable = Field(default_factory=StoreTable)
    web: Web = Field(default_factory=Web)
    _folder: Path = Path()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def database_url(self) -> str:
        return self.store.url or f"sqlite:///{self.folder / 'game.db'}"

    @property
    def list_id(self) -> str:
        return (self.list.id or self.list.address.replace("@", ".")).strip("<>").lower()

    @property
    def mode(self) -> Mode:
        return self.list.mode or ("external" if self.imap.host else "builtin")


_TABLES: dict[str, Any] = {name: field.annotation for name, field in Settings.model_fields.items()}


def load_settings(folder: Path | str) -> Settings:
    """Reads a game's config.toml. Raises Mistake, naming the key at fault."""
    path = Path(folder) / CONFIG
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        raise Mistake(
            f"There is no game in {Path(folder).absolute()}: it has no {CONFIG}. "
            "Name the game's folder with -C, or create one with `nomicbot init`."
        ) from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise Mistake(f"{path} is not UTF-8 text.") from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path} is not valid TOML: {error}. Text needs quotation marks.") from None
    return make_settings(folder, values)


def make_settings(folder: Path | str, values: Values) -> Settings:
    """The settings that a config.toml with these tables would give."""
    overrides = {
        name.upper().removeprefix(_PREFIX).lower().replace("__", ".", 1): name
        for name in os.environ
        if name.upper().startswith(_PREFIX) and "__" in name
    }
    for key, variable in overrides.items():
        _check_known(*key.split(".", 1), where=variable)
    tables: dict[str, Any] = {"bot": {}, "list": {}}
    for table, keys in values.items():
        if not isinstance(keys, Mapping):
            raise Mistake(f'{CONFIG}: "{table}" should stand under a table\'s heading.{_homes(table)}')
        _check_known(table, None, where=CONFIG)
        for key in keys:
            _check_known(table, key, where=CONFIG)
        tables[table] = {key: value for key, value in keys.items() if value is not None}
        if {f"{table}.password", f"{table}.password_file"} & overrides.keys():
            tables[table] = {key: value for key, value in tables[table].items() if "password" not in key}
    try:
        settings = Settings(**tables)
    except ValidationError as error:
        raise Mistake("\n".join(_explain(fault, overrides) for fault in error.errors())) from None
    except ValueError as error:  # A variable such as NOMICBOT_IMAP, which names a whole table.
        raise Mistake(f"Variables are named like NOMICBOT_IMAP__PORT: {error}.") from None
    _complete(settings, Path(folder).absolute())
    return settings


def _homes(key: str) -> str:
    homes = [f"[{name}]" for name, table in _TABLES.items() if key in table.model_fields]
    return f" It belongs under {' or '.join(homes)}." if homes else ""


def _check_known(table: str, key: str | None, *, where: str) -> None:
    if table not in _TABLES:
        raise Mistake(f"{where}: there is no table [{table}].{did_you_mean(table, _TABLES)}")
    known = _TABLES[table].model_fields
    if key is not None and key not in known:
        raise Mistake(f"{where}: there is no key {table}.{key}.{_homes(key) or did_you_mean(key, known)}")


def _explain(fault: Mapping[str, Any], overrides: dict[str, str]) -> str:
    """Names the key and never its value, which may be a password."""
    key = ".".join(map(str, fault["loc"][:2]))
    why = re.sub(r"^(Value error, |Input |String )|, unable to .*", "", fault["msg"])
    return f"{overrides.get(key, CONFIG)}: {key} {'is missing' if fault['type'] == 'missing' else why}."


def _complete(settings: Settings, folder: Path) -> None:
    """Fills in what depends on another table or on the folder."""

    def placed(path: Path | None) -> Path | None:
        return path and folder / os.path.expanduser(path)  # noqa: PTH111  (Path's raises on ~nobody.)

    settings._folder = folder
    settings.web.site = placed(settings.web.site)
    if settings.bot.address == settings.list.address:
        raise Mistake(
            f"{CONFIG}: list.address is the same as bot.address, so private votes would be public. "
            f"With one mailbox, use {settings.bot.address.replace('@', '+list@')} for the list."
        )
    for server in settings.imap, settings.smtp:
        server.ca_file, server.password_file = placed(server.ca_file), placed(server.password_file)
        if server is settings.imap or server.password or server.password_file or server.auth == "oauth":
            server.user = server.user or settings.bot.address
        for key in "client_id", "token_url":
            if server.auth == "oauth" and not getattr(settings.oauth, key):
                raise Mistake(f'{CONFIG}: oauth.{key} is missing, and {server.TABLE}.auth is "oauth".')


def write_config(folder: Path | str, values: Values) -> Path:
    """Writes the commented example with these values filled in. None leaves a key at its default."""
    for name, keys in values.items():
        for key in keys:
            _check_known(name, key, where=CONFIG)
    lines, table = [], ""
    for line in shipped("config.example.toml").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            table = line.strip("[]")
        example = re.match(r"# (\w+) = ", line)
        value = values.get(table, {}).get(example[1]) if example else None
        lines.append(f"{example[1]} = {_toml(value)}" if example and value is not None else line)
    path = Path(folder) / CONFIG
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "\n".join([*lines, ""]).encode())
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
    except UnicodeError:
        raise Mistake(f"Cannot write {path}: a value is not UTF-8 text.") from None
    return path


def _toml(value: object) -> str:
    if isinstance(value, SecretStr):
        value = value.get_secret_value()
    plain = value if isinstance(value, bool | int | float) else str(value)
    return json.dumps(plain, ensure_ascii=False).replace("\x7f", "\\u007f")
