"""The operator's settings, read from `WORDSEARCH_*` environment variables."""

import os
import re
from difflib import get_close_matches
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    BeforeValidator,
    DirectoryPath,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wordsearch import limits
from wordsearch.formats.options import ReadingOptions

_VARIABLE_PREFIX = "WORDSEARCH_"
_MAX_KEY_NAME_LENGTH = 64
_SECRET = re.compile(r"[!-~]+")  # what any client can put in a header
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:\d+)?")
_PREFIX = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9_~.-]*)*")


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('wordsearch') / 'wordsearch.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_VARIABLE_PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    max_axis: int = Field(default=limits.DEFAULT_MAX_AXIS, ge=1, le=limits.HIGHEST_MAX_AXIS)
    max_file_bytes: int = Field(
        default=limits.DEFAULT_MAX_FILE_BYTES, ge=1, le=limits.HIGHEST_MAX_FILE_BYTES
    )
    max_document_bytes: int = Field(
        default=limits.DEFAULT_MAX_DOCUMENT_BYTES, ge=1, le=limits.HIGHEST_MAX_DOCUMENT_BYTES
    )
    dictionaries: DirectoryPath | None = None
    fonts: DirectoryPath | None = None
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ()
    frame_origins: Annotated[tuple[str, ...], NoDecode] = ()
    api_keys: Annotated[tuple[tuple[str, SecretStr], ...], NoDecode] = ()
    root_path: str = ""
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    def reading_options(self, **choices: Any) -> ReadingOptions:
        """A caller's choices, within the operator's limits."""
        return ReadingOptions(
            max_axis=self.max_axis,
            max_file_bytes=self.max_file_bytes,
            max_document_bytes=self.max_document_bytes,
            **choices,
        )

    @field_validator("root_path")
    @classmethod
    def _check_prefix(cls, value: str) -> str:
        prefix = f"/{value.strip('/')}".rstrip("/")
        if not _PREFIX.fullmatch(prefix):
            raise ValueError("expected a path such as /wordsearch")
        return prefix

    @field_validator("cors_origins", "frame_origins", mode="before")
    @classmethod
    def _split_origins(cls, value: Any) -> Any:
        return [_origin(each) for each in _items(value)] if isinstance(value, str) else value

    @field_validator("api_keys", mode="before")
    @classmethod
    def _split_keys(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        keys = [item.partition(":")[::2] for item in _items(value)]
        keys = [(name.strip(), secret.strip()) for name, secret in keys]
        if not keys or not all(name and secret for name, secret in keys):
            raise ValueError("expected name:secret,name:secret")
        if not all(name.isprintable() and _SECRET.fullmatch(secret) for name, secret in keys):
            raise ValueError("expected secrets of printable ASCII without spaces, between commas")
        if any(len(name) > _MAX_KEY_NAME_LENGTH for name, _ in keys):
            raise ValueError(f"a name has more than {_MAX_KEY_NAME_LENGTH} characters")
        if len({secret for _, secret in keys}) < len(set(keys)):
            raise ValueError("two names share a secret")
        return keys


class BadSettings(Exception):
    """Its message has one line for each fault, which names the variable."""


def read_settings() -> Settings:
    """The settings in the environment. Raises BadSettings."""
    faults = _misspellings()
    try:
        settings = Settings()
    except ValidationError as invalid:
        for error in invalid.errors():
            faults[str(error["loc"][0]).upper()] = error["msg"].removeprefix("Value error, ")
    if faults:
        lines = (f"{_VARIABLE_PREFIX}{name}: {fault}" for name, fault in faults.items())
        raise BadSettings("\n".join(lines))
    return settings


def _misspellings() -> dict[str, str]:
    """Variables that are nearly a setting left unset: API_KEY would leave the service open.

    Other unknown ones pass, since Kubernetes sets many with our prefix.
    """
    ours = (name for name in map(str.upper, os.environ) if name.startswith(_VARIABLE_PREFIX))
    given = {name.removeprefix(_VARIABLE_PREFIX) for name in ours}
    known = {name.upper() for name in Settings.model_fields}
    return {
        name: f"There is no such setting. Did you mean {_VARIABLE_PREFIX}{meant}?"
        for name in sorted(given - known)
        for meant in get_close_matches(name, known - given, n=1, cutoff=0.85)
    }


def _origin(text: str) -> str:
    """An origin as browsers write it."""
    origin = text.lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise ValueError(f"expected origins such as https://example.org:8443, or *; found {text}")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]
