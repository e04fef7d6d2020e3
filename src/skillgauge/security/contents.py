"""Every file that counts toward a skill's risk, as text wherever something could read it so."""

from msgspec import Struct, structs

from skillgauge.security.secrets import Secret, find_secrets
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.tokens import ASCII_BYTES


class Encoded(Struct, frozen=True):
    """A text as UTF-8, which is what patterns read, and those of its bytes that are `beyond_ascii`."""

    data: bytes
    beyond_ascii: bytes


def encode(text: str) -> Encoded:
    data = text.encode("utf-8", "replace")
    return Encoded(data, b"" if len(data) == len(text) else data.translate(None, ASCII_BYTES))


def encoded(file: File) -> Encoded:
    """Every check reads every file, and encoding one takes half as long as searching it."""
    memory = vars(file)
    if __name__ not in memory:
        memory[__name__] = encode(file.text)
    found: Encoded = memory[__name__]
    return found


def all_files(skill: Skill) -> tuple[File, ...]:
    return (skill.entry, *skill.files.values(), *skill.enclosed)


def poses_as_binary(file: File) -> bool:
    """A script or a document with a NUL in it, which shells and agents still read."""
    if file.kind != "binary":
        return False
    return file.syntax is not None or file.data.startswith(b"#!") or file.suffix == ".txt"


@per_skill
def texts(skill: Skill) -> tuple[File, ...]:
    """The text files. One stray byte does not stop a shell, so it does not stop this scan either."""
    return tuple(
        file if file.kind == "text" else _leniently(file)
        for file in all_files(skill)
        if file.kind in ("text", "not-utf8", "too-large") or poses_as_binary(file)
    )


def _leniently(file: File) -> File:
    encoding = "utf-16" if file.data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    text = file.data.decode(encoding, "replace").replace("\0", "").replace("\r\n", "\n")
    return structs.replace(file, kind="text", text=text)


@per_skill
def secrets_in(skill: Skill) -> tuple[tuple[File, Secret], ...]:
    return tuple(
        (file, secret) for file in texts(skill) for secret in find_secrets(file.text, encoded(file).data)
    )
