import io

import numpy as np
import pytest
from PIL import Image

import flowvision
from flowvision.board import Failure
from flowvision.errors import Unreadable
from flowvision.inputs import open_boards, pages
from flowvision.inputs.pdf import pdf_pages
from solver.errors import InvalidInput
from tests.inputs.screens import SIZE, number_of, screen, with_a_lost_dot

BLANK = np.full((200, 100, 3), 255, np.uint8)
KINDS = pytest.mark.parametrize("kind", ["TIFF", "PDF"])


def book(kind, *pictures):
    first, *others = map(Image.fromarray, pictures)
    options = {"quality": 95, "resolution": 144} if kind == "PDF" else {}
    first.save(stream := io.BytesIO(), kind, save_all=True, append_images=others, **options)
    return stream.getvalue()


@KINDS
def test_pages_come_in_order_at_their_own_size_and_one_with_no_board_is_noted(kind):
    first, second = iter(open_boards(book(kind, screen(1), BLANK, screen(0))))
    assert [(each.origin.number, each.origin.where) for each in (first, second)] == [
        (1, "page 1"),
        (2, "page 3"),
    ]
    assert [number_of(each.puzzle) for each in (first, second)] == [1, 0]
    assert first.reading.picture.shape[1::-1] == SIZE
    assert not first.warnings and second.warnings[0].startswith("page 2: ")


@KINDS
def test_one_page_is_one_picture(kind):
    (found,) = open_boards(book(kind, screen(0)))
    assert (found.origin.alone, found.origin.where) == (True, "")


def test_a_doubtful_page_costs_only_itself_but_read_all_leaves_nothing_out_in_silence():
    data = book("TIFF", screen(0), with_a_lost_dot(1), screen(2))
    founds = iter(open_boards(data))
    assert [isinstance(found, Failure) for found in founds] == [False, True, False]
    with pytest.raises(Unreadable, match=r"board 2 \(page 2\)"):
        flowvision.read_all(data)


def test_a_file_with_no_board_says_so_once():
    with pytest.raises(Unreadable, match="any of its 2 pages"):
        flowvision.read(book("PDF", BLANK, BLANK))


def test_a_tiff_that_is_cut_short_keeps_its_first_page():
    data = book("TIFF", screen(0), screen(1))
    first, second = iter(open_boards(data[: len(data) * 3 // 4]))
    assert number_of(first.puzzle) == 0 and "cut short" in str(second.error)


@KINDS
def test_too_many_pages_are_refused_before_any_is_read(kind, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    with pytest.raises(InvalidInput, match="limit of 2 pages"):
        next(open_boards(book(kind, BLANK, BLANK, BLANK), on_progress=pytest.fail))


def test_a_damaged_pdf():
    with pytest.raises(InvalidInput, match="PDF file is damaged"):
        flowvision.read(b"%PDF-1.4\nnothing more")


def test_bigtiff_is_a_tiff():
    Image.fromarray(screen(0)).save(stream := io.BytesIO(), "TIFF", big_tiff=True)
    assert number_of(flowvision.read(stream.getvalue()).puzzle) == 0


def test_what_is_typed_into_a_pdfs_form_field_is_drawn():
    form = b"""%PDF-1.4
    1 0 obj <</Type /Catalog /Pages 2 0 R /AcroForm <</Fields [4 0 R]>>>> endobj
    2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
    3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 40] /Annots [4 0 R]>> endobj
    4 0 obj <</Type /Annot /Subtype /Widget /FT /Tx /T (cell) /V (7) /F 4
        /Rect [0 0 40 40] /DA (/Helv 30 Tf 0 g)>> endobj
    trailer <</Root 1 0 R>>"""
    with pdf_pages(io.BytesIO(form)) as opened:
        assert opened.load(0).pixels.min() == 0
