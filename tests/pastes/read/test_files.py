import datetime
from email.message import EmailMessage

import pytest

from hub.errors import InputError
from hub.pastes.read.files import read_bytes, read_paths
from hub.pastes.read.records import Layout


def mail(body, subtype="plain", **options):
    message = EmailMessage()
    message["From"] = "Zoë Example <zoe@example.com>"
    message["Subject"] = "RE: Fwd: Café export"
    message["Date"] = "Wed, 04 Mar 2026 09:00:00 +0100"
    message.set_content(body, subtype=subtype, **options)
    message.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="shot.png")
    return message.as_bytes()


@pytest.mark.parametrize("options", [{}, {"cte": "base64"}, {"charset": "iso-8859-1"}])
def test_an_email(options):
    data = mail("The café report is empty.", **options)
    (record,) = read_bytes(data, "a.eml", Layout()).records
    assert (record.title, record.text) == ("Café export", "The café report is empty.")
    assert (record.author, record.date) == ("Zoë Example", datetime.date(2026, 3, 4))
    assert (record.raw, record.suffix) == (data, ".eml")


def test_an_html_email_gives_what_a_reader_sees():
    html = "<style>p{}</style><p>Save &amp; <b>quit</b>\nfails</p><blockquote>Hi</blockquote>"
    (record,) = read_bytes(mail(html, "html"), "a.eml", Layout()).records
    assert record.text == "Save & quit fails\n\n> Hi"


def test_a_folder_gives_its_files_in_order(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "b.txt").write_text("Second")
    (tmp_path / "a.md").write_text("First")
    (tmp_path / "sub" / "c.csv").write_text("text\nThird\nFourth\n")
    for ignored in ("README.md", ".gitkeep", "~$open.xlsx"):
        (tmp_path / ignored).write_text("Not input")
    inputs = read_paths([tmp_path], Layout())
    texts = [record.text for item in inputs for record in item.records]
    assert texts == ["First", "Second", "Third", "Fourth"]
    assert inputs[0].path == tmp_path / "a.md"


def test_a_folder_passes_over_pictures_and_links_and_says_so(tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    (tmp_path / "private.txt").write_text("Not for the hub")
    (inbox / "link.txt").symlink_to(tmp_path / "private.txt")
    (inbox / "shot.png").write_bytes(b"\x89PNG")
    link, picture = read_paths([inbox], Layout())
    assert link.records == picture.records == []
    assert "link.txt is a link" in link.notes[0]
    assert "shot.png is a PNG" in picture.notes[0]


def test_every_bad_file_is_named_at_once(tmp_path):
    (tmp_path / "shot.png").write_bytes(b"\x89PNG")
    with pytest.raises(InputError, match=r"shot.png is a PNG.*\nCannot read .*missing.csv"):
        read_paths([tmp_path / "shot.png", tmp_path / "missing.csv"], Layout())


@pytest.mark.parametrize(("name", "megabytes", "limit"), [("a.csv", 201, 200), ("a.md", 11, 10)])
def test_a_file_beyond_the_limit_is_refused(tmp_path, name, megabytes, limit):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 2**20)
    with pytest.raises(InputError, match=f"limit of {limit} MB"):
        read_paths([tmp_path / name], Layout())
