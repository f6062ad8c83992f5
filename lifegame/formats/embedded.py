"""The RLE that a shared picture carries: in a PNG's text chunk "RLE", or in a GIF's comment."""

import io
import warnings

from lifegame.errors import InputError

SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"GIF87a", b"GIF89a")


def rle_in(picture: bytes, origin: str) -> bytes:
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about the pixels, which are never decoded
            with Image.open(io.BytesIO(picture), formats=("PNG", "GIF")) as image:
                rle = image.info.get("RLE" if image.format == "PNG" else "comment")
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        raise InputError(f"{origin}: The picture is damaged, or too large to open.") from error
    if not rle:
        raise InputError(
            f"{origin}: The picture has no pattern embedded in it. Only pictures that lifegame "
            "made have one, and websites often strip it."
        )
    return rle if isinstance(rle, bytes) else str(rle).encode(errors="replace")
