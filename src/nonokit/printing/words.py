"""Every word that a sheet or a book prints comes from words.toml, or from a user's copy of it.

The English file is also the schema: a copy must have the same keys, with the same placeholders. A
release that changes either must raise the file's version, so that an older copy can be told from
a faulty one. A copy of version 1 lacks only the variants' words, and serves any other puzzle.
"""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter
from types import MappingProxyType
from typing import Any, Self, TypeAlias

from nonokit.drawing.fonts import Fonts
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.files.decoding import GUESSED_ENCODING, Decoder, NotText, check_encoding
from nonokit.formats.files.opening import Tell, unreadable
from nonokit.formats.files.saving import whole_file
from nonokit.logic.wording import listed
from nonokit.variants import Variant

WordsPath: TypeAlias = str | os.PathLike[str]

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
_MOST_BYTES, _MOST_NAMED = 1_000_000, 8
_VARIANTS = "variants."


@dataclass(frozen=True)
class Words:
    """The texts of a book in one language, each under a key such as "answers.heading"."""

    source: str
    language: str
    texts: Mapping[str, str] = field(repr=False, hash=False)

    @classmethod
    def read(cls, path: WordsPath, encoding: str | None = None, tell: Tell | None = None) -> Self:
        """Reads a translation of the English file. A `ParseError` names any key that is wrong."""
        source = _name_of(path)
        try:
            language, texts = _checked(_text_in(source, encoding, tell))
        except ParseError as error:
            raise error.in_source(source) from None
        return cls(source, language, MappingProxyType(texts))

    @staticmethod
    def save_english(path: WordsPath) -> None:
        """Writes the English file, to be translated. It never replaces a file, which may be one."""
        if Path(_name_of(path)).is_file():
            raise PuzzleError(f"{os.fspath(path)} exists, and would be lost; name another file")
        with whole_file(path) as file:
            file.write(english_file().encode())

    def say(self, key: str, **values: object) -> str:
        """Returns a key's text, with the values in its placeholders."""
        return self.texts[key].format(**values)

    def joined(self, *parts: str) -> str:
        """Joins the parts of a caption, and leaves out those that are blank."""
        return self.say("caption.separator").join(part for part in parts if part.strip())

    def check_covers(self, variant: Variant | None) -> None:
        if variant and not any(key.startswith(_VARIANTS) for key in self.texts):
            raise ParseError(
                f"version 1 has no words for {variant.phrase}; set version = 2, and add the table"
                " [variants] from the English words, which --save-words writes",
                None,
                self.source,
            )

    def check_printable(self, fonts: Fonts) -> None:
        for key, text in self.texts.items():
            if reason := fonts.why_unprintable(text):
                raise ParseError(f"{key} cannot be printed: {reason}", None, self.source)


def english_file() -> str:
    return files(__package__).joinpath("words.toml").read_text(encoding="utf-8")


@cache
def english() -> Words:
    _, language, texts = _parsed(english_file())
    return Words("nonokit's own words", language, MappingProxyType(texts))


def words_for(given: Words | WordsPath | None, fonts: Fonts | None) -> Words:
    """Returns the words that an option stands for. The `fonts`, if any, must have every letter."""
    if given is None:
        return english()
    words = given if isinstance(given, Words) else Words.read(given)
    if fonts:
        words.check_printable(fonts)
    return words


def _name_of(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"the words must be the path of a TOML file, not {quoted(path)}")
    return os.fsdecode(path)


def _text_in(name: str, encoding: str | None, tell: Tell | None) -> str:
    """Decodes the file as a puzzle's is, but keeps its no-break spaces."""
    if encoding is not None:
        check_encoding(encoding)
    try:
        with Path(name).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(error, name) from None
    if len(data) > _MOST_BYTES:
        raise ParseError("this is too large to be a file of words")
    # The encoding may have been named for the puzzles alone, and would garble words in UTF-8.
    with suppress(UnicodeDecodeError):
        data.decode()
        encoding = None
    decoder = Decoder(encoding)
    try:
        text = "".join(decoder.text_of([data]))
    except NotText:
        raise ParseError("this is not text, and the words must be a TOML file") from None
    if tell and decoder.has_guessed:
        tell(name, GUESSED_ENCODING)
    return text.removeprefix("\ufeff")


def _checked(file: str) -> tuple[str, dict[str, str]]:
    """Returns a file's language and its texts."""
    version, language, texts = _parsed(file)
    own_version, _, models = _parsed(english_file())
    if version is None:
        raise ParseError(f"the key version is missing; begin with: version = {own_version}")
    if type(version) is not int or version not in (1, own_version):
        raise ParseError(
            f"version must be 1 or {own_version} for this nonokit, not {quoted(version)}"
        )
    if version == 1:
        if any(key.startswith(_VARIANTS) for key in texts):
            raise ParseError("the table [variants] needs version = 2")
        models = {key: text for key, text in models.items() if not key.startswith(_VARIANTS)}
    _check_keys(texts, models)
    if language is None:
        raise ParseError("the key language is missing")
    if not isinstance(language, str) or not _LANGUAGE_TAG.fullmatch(language):
        raise ParseError(f'language must be a tag such as "de" or "pt-BR", not {quoted(language)}')
    return language, {key: _checked_text(key, texts[key], models[key]) for key in models}


def _parsed(file: str) -> tuple[Any, Any, dict[str, Any]]:
    """Returns a file's version, its language, and every other value under its dotted key."""
    try:
        values = dict(_flattened(tomllib.loads(file)))
    except ValueError as error:
        raise ParseError(f"this is not valid TOML: {error}") from None
    except RecursionError:
        raise ParseError("this is nested too deeply to be a file of words") from None
    return values.pop("version", None), values.pop("language", None), values


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        # A name with a dot of its own keeps its quotes, or it could pass for a key in a table.
        key = prefix + (f'"{name}"' if "." in name else name)
        if isinstance(value, dict) and value and not prefix:
            yield from _flattened(value, f"{key}.")
        else:
            yield key, value


def _check_keys(texts: Mapping[str, Any], models: Mapping[str, str]) -> None:
    missing = [key for key in models if key not in texts]
    tables = {key.partition(".")[0] for key in models}
    for key in texts:
        if key in models or (key in tables and texts[key] == {}):
            continue
        if key in tables:
            raise ParseError(f"{key} must be a table, which begins with the line [{key}]")
        # A mistyped key leaves the intended one missing, so those are the likeliest.
        nearest = get_close_matches(key, missing, 1)
        nearest = nearest or get_close_matches(key, [*models, "language"], 1)
        suggestion = f"; did you mean {nearest[0]}?" if nearest else ""
        raise ParseError(f"there is no key {quoted(key, 80)}{suggestion}")
    if len(missing) == 1:
        raise ParseError(f"the key {missing[0]} is missing")
    if len(missing) > _MOST_NAMED:
        missing[_MOST_NAMED:] = [f"{len(missing) - _MOST_NAMED} more"]
    if missing:
        raise ParseError(f"the keys {listed(missing)} are missing")


def _checked_text(key: str, value: object, model: str) -> str:
    if not isinstance(value, str):
        raise ParseError(f"{key} must be a text in quotes, not {quoted(value)}")
    if not value:
        raise ParseError(f'{key} is empty; to print nothing there, write a space: " "')
    # A long text may be typed on several lines, and the page decides where its lines end.
    text = unicodedata.normalize("NFC", re.sub(r"[ \t]*[\t\n]+[ \t]*", " ", value.strip("\n")))
    for letter in text:
        if unicodedata.category(letter) in ("Cc", "Zl", "Zp") or letter in "\ufffe\uffff":
            raise ParseError(f"{key} has the control character U+{ord(letter):04X}")
    found, wanted = _placeholders(key, text), _placeholders(key, model)
    for placeholder in found:
        if placeholder not in wanted:
            allowed = f"it takes {listed(wanted)}" if wanted else "it takes none"
            raise ParseError(f"{key} has the unknown placeholder {quoted(placeholder)}; {allowed}")
    for placeholder in wanted:
        if placeholder not in found:
            raise ParseError(f"{key} lacks the placeholder {placeholder}")
    return text or " "


def _placeholders(key: str, text: str) -> list[str]:
    """Returns each placeholder whole, so that an attribute or a format makes it an unknown one."""
    try:
        fields = [*Formatter().parse(text)]
    except ValueError:
        raise ParseError(f"{key} has a stray brace; to print one, write it twice") from None
    return [
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in fields
        if name is not None
    ]
