"""Writes small height maps in the forms that are published, from the formats' specifications alone."""
import struct
import zlib

SHORT, LONG, DOUBLE, ASCII = 3, 4, 12, 2
PACKING = {SHORT: "H", LONG: "I", DOUBLE: "d"}


def geo_keys(keys):
    """The two tags that hold GeoTIFF keys: whole numbers in place, and floats by their index."""
    directory, numbers = [1, 1, 0, len(keys)], []
    for key, value in sorted(keys.items()):
        directory += [key, 34736, 1, len(numbers)] if isinstance(value, float) else [key, 0, 1, value]
        numbers += [value] if isinstance(value, float) else []
    return {34735: (SHORT, directory), **({34736: (DOUBLE, numbers)} if numbers else {})}


def in_metres(pixel_m):
    return {33550: (DOUBLE, [pixel_m, pixel_m, 0]), **geo_keys({1024: 1, 3076: 9001})}


def tiff(bands, kind="f", order="<", tile=0, deflate=False, planar=False, tags=None):
    """`bands` are lists of rows, and `kind` is the samples' letter in struct."""
    height, width = len(bands[0]), len(bands[0][0])
    block_width, block_height = (tile, tile) if tile else (width, 5)
    blocks = []
    for plane in [[band] for band in bands] if planar else [bands]:
        for top in range(0, height, block_height):
            for left in range(0, width, block_width):
                bottom = top + block_height if tile else min(top + block_height, height)
                samples = [band[y][x] if y < height and x < width else 0
                           for y in range(top, bottom) for x in range(left, left + block_width) for band in plane]
                data = struct.pack(f"{order}{len(samples)}{kind}", *samples)
                blocks.append(zlib.compress(data) if deflate else data)
    sizes = [len(block) for block in blocks]
    places = (LONG, [8 + sum(sizes[:i]) for i in range(len(blocks))])
    layout = ({322: (LONG, [tile]), 323: (LONG, [tile]), 324: places, 325: (LONG, sizes)} if tile else
              {278: (LONG, [block_height]), 273: places, 279: (LONG, sizes)})
    tags = {256: (LONG, [width]), 257: (LONG, [height]), 258: (SHORT, [8 * struct.calcsize(kind)] * len(bands)),
            259: (SHORT, [8 if deflate else 1]), 262: (SHORT, [1]), 277: (SHORT, [len(bands)]),
            284: (SHORT, [2 if planar else 1]), **layout,
            339: (SHORT, [3 if kind in "fd" else 2 if kind.islower() else 1] * len(bands)), **(tags or {})}
    body, entries = b"".join(blocks), b""
    for tag, (form, values) in sorted(tags.items()):
        data = values.encode() + b"\0" if form == ASCII else \
            struct.pack(f"{order}{len(values)}{PACKING[form]}", *values)
        entries += struct.pack(f"{order}HHI", tag, form, len(values) + (form == ASCII))
        entries += data.ljust(4, b"\0") if len(data) <= 4 else struct.pack(f"{order}I", 8 + len(body))
        body += data if len(data) > 4 else b""
    head = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(body))
    return head + body + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def png(rows):
    """16-bit grey."""
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    lines = b"".join(struct.pack(f">x{len(row)}H", *row) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 16, 0, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b""))


def raw(rows, kind):
    """`kind` is a byte order and a letter, as struct has them."""
    return b"".join(struct.pack(f"{kind[0]}{len(row)}{kind[1]}", *row) for row in rows)


def pds_label(rows, pointer, image, projection):
    text = f"""PDS_VERSION_ID = PDS3 /* a comment */
        NOTE = "Two lines, and the word
        END"
        RECORD_BYTES = 1024
        ^IMAGE = {pointer}
        OBJECT = IMAGE
          LINES = {len(rows)}
          LINE_SAMPLES = {len(rows[0])}
          {image}
        END_OBJECT = IMAGE
        OBJECT = IMAGE_MAP_PROJECTION
          {projection}
        END_OBJECT
        END
        """
    return "\r\n".join(line.strip() for line in text.splitlines()).encode()
