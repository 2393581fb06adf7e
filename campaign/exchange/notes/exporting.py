"""The pages that one member may read, as a zipped vault. It is sent as it is written."""

import re
from collections.abc import Iterator
from io import BytesIO, RawIOBase
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from campaign.exchange.notes import front_matter
from campaign.exchange.notes.blocks import GMS_PART
from campaign.exchange.notes.marks import CODE, OBSIDIANS_OWN, labelled
from campaign.exchange.notes.notes import PAGE_ID
from campaign.exchange.notes.secret_titles import SHARED, has_secret_label, secret_title_at
from campaign.models import Page, PagePicture
from campaign.text.sections import FENCE, closes
from campaign.text.wiki_links import LINK, key_of, label_of, replace_links
from campaign.visible import links, pages
from campaign.visible.pages import ListedPage, SeenPage
from campaign.visible.pictures import on_pages
from campaign.visible.viewer import Viewer

_AT_ONCE = 25
_FOLDERS = {
    Page.Kind.PERSON.value: "People",
    Page.Kind.PLACE.value: "Places",
    Page.Kind.GROUP.value: "Groups",
    Page.Kind.THING.value: "Things",
    Page.Kind.HANDOUT.value: "Handouts",
}
# What Windows forbids in a file's name, and Obsidian in a link.
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\\/:*?"<>|#^\[\]%`=]')
_NOT_A_NOTES_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$|.*\.\w{2,8}$", re.IGNORECASE)
_NOT_IN_AN_EMBED = str.maketrans("[]|`\r\n", "()/'  ")
_LONGEST_STEM = 55
_NEEDS_A_BACKSLASH = re.compile(rf"(?P<kept>{CODE}|{LINK.pattern})|{OBSIDIANS_OWN}")
_PERMISSIONS = 0o644 << 16


def export_vault(viewer: Viewer) -> Iterator[bytes]:
    listed = pages.listed(pages.by_name(pages.pages(viewer)))
    stems = _stems(listed)
    written, kept = _Outbox(), viewer.campaign.pictures.values_list("whole", flat=True)
    with ZipFile(written, "w") as archive:
        for start in range(0, len(listed), _AT_ONCE):
            ids = [each.id for each in listed[start : start + _AT_ONCE]]
            leads = links.leads(viewer, ids)
            pictures = list(on_pages(viewer).filter(page__in=ids).order_by("gm_only", "order"))
            for row in pages.by_name(pages.pages(viewer).filter(id__in=ids)):
                page, stem = pages.see(viewer, row), stems[row.id]
                files = _picture_files(stem, [e for e in pictures if e.page_id == row.id])
                for name, picture in files.items():
                    for whole in kept.filter(id=picture.picture_id):
                        _add(archive, f"Pictures/{name}", bytes(whole), ZIP_STORED)
                    yield written.taken()
                note = _note(viewer, page, leads, stems, files)
                _add(archive, f"{_FOLDERS[page.kind]}/{stem}.md", note.encode(), ZIP_DEFLATED)
                yield written.taken()
    yield written.taken()


def _stems(listed: list[ListedPage]) -> dict[UUID, str]:
    """No two are alike, in whichever folder, so a link needs none."""
    stems, taken = {}, set()
    for page in listed:
        plain = " ".join(_NOT_IN_A_FILE_NAME.sub(" ", page.name)[:_LONGEST_STEM].split())
        plain = plain.strip(". ") or "Page"
        stem = plain = f"{plain} page" if _NOT_A_NOTES_NAME.match(plain) else plain
        number = 1
        while key_of(stem) in taken:
            stem = f"{plain} {(number := number + 1)}"
        taken.add(key_of(stem))
        stems[page.id] = stem
    return stems


def _picture_files(stem: str, pictures: list[PagePicture]) -> dict[str, PagePicture]:
    """A page's pictures by file name. No stem has a slash, so no two pages' are alike."""
    return {
        f"{stem}/{number}.webp" if number > 1 else f"{stem}.webp": picture
        for number, picture in enumerate(pictures, 1)
    }


def _embeds(files: dict[str, PagePicture], *, gm_only: bool) -> list[str]:
    lines = []
    for name, picture in files.items():
        if picture.gm_only == gm_only:
            caption = re.sub(OBSIDIANS_OWN, r"\\\g<0>", picture.caption.translate(_NOT_IN_AN_EMBED))
            lines.append(f"![[Pictures/{name}|{caption}]]" if caption else f"![[Pictures/{name}]]")
    return [*lines, ""] if lines else []


def _note(
    viewer: Viewer,
    page: SeenPage,
    leads: links.Leads,
    stems: dict[UUID, str],
    files: dict[str, PagePicture],
) -> str:
    def relinked(link: re.Match[str]) -> str:
        lead, label = leads.get((page.id, key_of(link["name"]))), label_of(link)
        if lead and (stem := stems.get(lead.id)):
            return f"[[{label}]]" if label.lower() == stem.lower() else labelled(stem, label, link)
        # The GM's is kept for a character, or for a page that is yet to be written.
        return link[0] if viewer.is_gm else label

    text, gm_text = (replace_links(each, relinked) for each in (page.text, page.gm_text))
    properties = front_matter.written(
        {
            "title": page.name,
            "aliases": list(page.other_names),
            "kind": page.kind,
            "style": page.style,
            "image": f"[[{stems[page.id]}.webp]]" if page.picture_id else "",
            # A player's note lacks the GM's part, and so must never take the page's place.
            PAGE_ID: str(page.id) if viewer.is_gm else "",
        }
    )
    # These come first, where nothing that the text leaves unclosed can swallow them.
    secrets = [*_embeds(files, gm_only=True), *(_as_typed(gm_text) if gm_text else [])]
    callout = [f"> [!secret] {GMS_PART}", *(f"> {line}" for line in secrets), ""] if secrets else []
    return properties + "\n".join([*callout, *_embeds(files, gm_only=False), *_as_typed(text), ""])


def _as_typed(text: str) -> Iterator[str]:
    """Its lines, in which Obsidian will find no comment, embed or HTML, and an import no secret."""
    fence = None
    lines = re.split(r"\r\n?|\n", text)
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if fence:
            fence = None if closes(fence, line) else fence
        elif not (fence := FENCE.match(line)):
            line = _NEEDS_A_BACKSLASH.sub(lambda mark: mark["kept"] or f"\\{mark[0]}", line)
            if _looks_secret(line, following):
                line += SHARED
        yield line


def _looks_secret(line: str, following: str) -> bool:
    line, following = line.lstrip("> \t"), following.lstrip("> \t")
    return bool(secret_title_at(line, following)) or has_secret_label(line)


def _add(archive: ZipFile, path: str, content: bytes, method: int) -> None:
    entry = ZipInfo(path)
    entry.external_attr = _PERMISSIONS
    archive.writestr(entry, content, method)


class _Outbox(RawIOBase):
    """It cannot seek, so the zip is written from start to end."""

    def __init__(self) -> None:
        self._buffer = BytesIO()

    def write(self, data: Any) -> int:
        return self._buffer.write(data)

    def taken(self) -> bytes:
        written, self._buffer = self._buffer, BytesIO()
        return written.getvalue()
