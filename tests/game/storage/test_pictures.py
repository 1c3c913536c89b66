"""Pictures of one's own."""

import struct
import zlib

import pytest
from PIL import ExifTags, Image

from engine import Problem
from game.storage.pictures import MAX_MEGABYTES, SIZE, Pictures


@pytest.fixture
def pictures(tmp_path):
    return Pictures(tmp_path / "data")


def kept(pictures, path):
    with Image.open(pictures.find(pictures.add(path))) as image:
        return image.copy()


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp", "gif", "bmp"])
def test_a_picture_is_copied_and_outlives_its_file(pictures, tmp_path, suffix):
    Image.new("RGB", (30, 90), "red").save(path := tmp_path / f"照片.{suffix}")
    name = pictures.add(path)
    path.unlink()
    with Image.open(pictures.find(name)) as copy:
        assert copy.size == SIZE
        assert copy.getpixel((400, 300)) == pytest.approx((255, 0, 0), abs=4)


def test_a_phones_photograph_stands_upright_and_loses_its_hidden_data(pictures, tmp_path):
    photograph, exif = Image.new("RGB", (80, 80), "blue"), Image.Exif()
    photograph.paste("red", (0, 0, 40, 80))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ann"
    photograph.save(tmp_path / "a.jpg", exif=exif)
    copy = kept(pictures, tmp_path / "a.jpg")
    assert copy.getpixel((700, 50))[0] > 200 > copy.getpixel((100, 630))[0]
    assert not copy.getexif()


def test_a_scan_in_sixteen_bit_greys_keeps_its_tones(pictures, tmp_path):
    Image.new("I;16", (9, 9), 100 * 256).save(tmp_path / "a.png")
    assert kept(pictures, tmp_path / "a.png").getpixel((9, 9)) == (100, 100, 100)


def header_only(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    size = struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + size) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (lambda: bytes(MAX_MEGABYTES * 1024**2 + 1), "20 MB"),
        (lambda: header_only(8000, 7000), "52 million pixels"),
        (lambda: header_only(10_000, 10_000), "52 million pixels"),
        (lambda: header_only(60_000, 60_000), "52 million pixels"),
        (lambda: header_only(100, 100), "damaged"),
        (lambda: b"<svg/>", "not a picture"),
        (bytes, "not a picture"),
    ],
)
def test_what_is_no_fit_picture_is_refused_with_the_reason(pictures, tmp_path, data, reason):
    (tmp_path / "a.png").write_bytes(data())
    with pytest.raises(Problem) as refusal:
        pictures.add(tmp_path / "a.png")
    assert reason in refusal.value.phrase.say("en")
    assert not pictures.folder.exists()


def test_a_decks_word_is_never_taken_as_a_path(pictures, tmp_path):
    Image.new("RGB", (9, 9)).save(path := tmp_path / "a.png")
    pictures.add(path)
    assert [pictures.find(name) for name in (str(path), "../../a.png", "0" * 16 + ".png")] == [
        None
    ] * 3
