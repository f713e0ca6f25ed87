"""The operator's settings, read from `WORDSEARCH_*` environment variables."""

import re
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import BeforeValidator, DirectoryPath, Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wordsearch import limits

_MAX_KEY_NAME_LENGTH = 64
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:\d+)?")
_PREFIX = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9_~.-]*)*")


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('wordsearch') / 'wordsearch.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WORDSEARCH_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    max_axis: int = Field(default=limits.DEFAULT_MAX_AXIS, ge=1, le=limits.HIGHEST_MAX_AXIS)
    max_file_bytes: int = Field(
        default=limits.DEFAULT_MAX_FILE_BYTES, ge=1, le=limits.HIGHEST_MAX_FILE_BYTES
    )
    dictionaries: DirectoryPath | None = None
    fonts: DirectoryPath | None = None
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ()
    api_keys: Annotated[tuple[tuple[str, SecretStr], ...], NoDecode] = ()
    root_path: str = ""
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    @field_validator("root_path")
    @classmethod
    def _check_prefix(cls, value: str) -> str:
        prefix = f"/{value.strip('/')}".rstrip("/")
        if not _PREFIX.fullmatch(prefix):
            raise ValueError("expected a path such as /wordsearch")
        return prefix

    @field_validator("cors_origins", mode="before")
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
        if any(len(name) > _MAX_KEY_NAME_LENGTH for name, _ in keys):
            raise ValueError(f"a name has more than {_MAX_KEY_NAME_LENGTH} characters")
        if len({secret for _, secret in keys}) < len(set(keys)):
            raise ValueError("two names share a secret")
        return keys


def _origin(text: str) -> str:
    """An origin as browsers write it."""
    origin = text.lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise ValueError(f"expected origins such as https://example.org:8443, or *; found {text}")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]
