"""Writing small PDF files, with each line where the test puts it."""

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "code": "Courier"}
PICTURE = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def lines(text, *, x=72, y=760, size=11, font="roman"):
    """Draw a text, line under line."""
    drawn = b""
    for place, line in enumerate(text.split("\n")):
        string = line.encode("cp1252").hex()
        top = y - 1.2 * size * place
        drawn += f"BT /{font} {size} Tf {x} {top} Td <{string}> Tj ET\n".encode()
    return drawn


def pdf(*pages, locked=False):
    """Return a file with these pages, each the drawings of `lines` added up."""
    fonts = " ".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * place} 0 R" for place in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
    ]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>".encode()
        )
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(page), page))
    content, table = b"%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[{key}{key}]" * locked
    count = len(objects) + 1
    trailer = f"trailer\n<</Size {count}/Root 1 0 R{lock}>>\nstartxref\n{len(content)}\n%%EOF\n"
    return content + f"xref\n0 {count}\n{table}{trailer}".encode()
