"""Opens zip files safely. XLSX and ODS workbooks are zip files too."""

import io
import zlib
from zipfile import BadZipFile, ZipFile

from scathe.errors import ScatheError

ZIP_SIGNATURE = b"PK\x03\x04"
ZIP_ERRORS = (BadZipFile, OSError, RuntimeError, EOFError, UnicodeError, zlib.error)
"""The exceptions that reading a damaged or encrypted archive can raise."""
_MAX_UNPACKED_BYTES = 256 * 2**20


def open_archive(data: bytes) -> ZipFile:
    """Open the archive, refusing one that would unpack to a huge size."""
    archive = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
        raise ScatheError(f"unpacks to more than {_MAX_UNPACKED_BYTES // 2**20} MB; split it")
    return archive
