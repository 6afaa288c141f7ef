"""Zipped formats, and the limits on the size of a file packed and unpacked."""

import io
import zipfile

from muncoda.errors import InputError, LimitError
from muncoda.runtime import limits

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what Office saves with a password, and saved before 2007


def check_size(size: int) -> None:
    """Refuse a file that is past the limit."""
    if size > limits.FILE_BYTES:
        raise LimitError(f"It is {size / 2**20:,.0f} MB, and the limit is {limits.FILE_BYTES >> 20} MB. Split it.")


def open_archive(data: bytes) -> zipfile.ZipFile:
    """The archive, if it is within the limit. `zipfile` reads no more of a member than its stated size."""
    if data.startswith(_COMPOUND_FILE):
        raise InputError("It has a password, or is in an old Office format. Save it again without a password.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile as error:
        raise InputError("It is damaged, or is not what its extension says. Open it and save it again.") from error
    check_unpacked(sum(member.file_size for member in archive.infolist()))
    return archive


def check_unpacked(size: int) -> None:
    """Refuse a file that unpacks to more than the limit."""
    if size > limits.UNPACKED_BYTES:
        raise LimitError(
            f"It unpacks to {size / 2**20:,.0f} MB, and the limit is {limits.UNPACKED_BYTES >> 20} MB. Split it."
        )
