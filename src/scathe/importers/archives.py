"""Zip files, which XLSX and ODS files are too."""

import io
import zlib
from zipfile import BadZipFile, ZipFile

from scathe.errors import ScatheError

ZIP_SIGNATURE = b"PK\x03\x04"
ZIP_FAULTS = (BadZipFile, OSError, RuntimeError, EOFError, UnicodeError, zlib.error)
"""What reading a damaged or locked one raises."""
_MAX_UNPACKED_BYTES = 256 * 2**20


def opened(data: bytes) -> ZipFile:
    """The archive, unless it is a small file that unpacks to a huge one."""
    archive = ZipFile(io.BytesIO(data))
    if sum(each.file_size for each in archive.infolist()) > _MAX_UNPACKED_BYTES:
        raise ScatheError(f"unpacks to more than {_MAX_UNPACKED_BYTES // 2**20} MB; split it")
    return archive
