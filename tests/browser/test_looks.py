"""Each game's look, the tabs, and sending a picture."""

from itertools import product
from typing import get_args

import pytest
from playwright.sync_api import expect

from campaign.visible.faces import HUES
from mechanics.look import Accent, Headings, Look, Texture
from mechanics.registry import RULESETS
from tests.browser.person import PHONE
from tests.pictures import picture_file

# axe passes over text that lies on a texture, and visits only the looks that games have now.
LEAST_CONTRAST = """([theme, accent, hues]) => {
  Object.assign(document.documentElement.dataset, { bsTheme: theme, accent });
  const probe = document.body.appendChild(document.createElement("i"));
  const luminance = (name) => {
    probe.style.color = `var(--${name})`;
    const parts = getComputedStyle(probe).color.match(/[\\d.]+/g).map((part) => part / 255);
    const [r, g, b] = parts.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const contrast = (...names) => {
    const [low, high] = names.map(luminance).sort((a, b) => a - b);
    return [(high + 0.05) / (low + 0.05), names.join(" on ")];
  };
  const found = [contrast("on-accent", "accent"), contrast("on-accent", "alarm")];
  for (const text of ["ink", "quiet", "accent", "alarm"])
    for (const ground of ["ground", "surface", "raised", "accent-wash", "alarm-wash"])
      found.push(contrast(text, ground));
  for (let hue = 0; hue < hues; hue++) {
    probe.className = `hue-${hue}`;
    found.push(contrast("face-ink", "face-ground"));
  }
  return found.sort((a, b) => a[0] - b[0])[0];
}"""
DRAWN = """async (look) => {
  Object.assign(document.documentElement.dataset, look);
  const heading = getComputedStyle(document.querySelector("h1"));
  await document.fonts.load(heading.font);
  const texture = getComputedStyle(document.querySelector(".texture")).backgroundImage;
  const accent = heading.getPropertyValue("--accent");
  return { accent, headings: heading.fontFamily, texture };
}"""


def test_every_choice_of_look_is_its_own_and_legible_in_both_themes(browse, cast):
    page = browse(cast.gm, cast.url("campaign")).page
    assert page.evaluate("({...document.documentElement.dataset})").items() >= {
        *cast.state.ruleset.look._asdict().items()
    }
    for part, kind in zip(Look._fields, (Accent, Headings, Texture), strict=True):
        drawn = {page.evaluate(DRAWN, {part: choice})[part] for choice in get_args(kind)}
        assert len(drawn) == len(get_args(kind))
    for theme, accent in product(("dark", "light"), get_args(Accent)):
        ratio, pair = page.evaluate(LEAST_CONTRAST, [theme, accent, HUES])
        assert ratio >= 4.5, (theme, accent, pair)


@pytest.mark.parametrize("part", Look._fields)
def test_each_built_in_game_has_its_own_accent_headings_and_texture(part):
    games = ("bright-future", "buried-secrets", "highwayman", "strands", "willpower")
    looks = [Look(), *(RULESETS[key].look for key in games)]
    assert len({getattr(look, part) for look in looks}) == len(looks)


def test_on_a_phone_the_gms_six_tabs_fit_one_row_and_a_picture_can_be_sent(browse, cast):
    gm = browse(cast.gm, cast.url("character", cast.akra), screen=PHONE)
    tabs = gm.page.locator(".tabs > a, .tabs summary")
    expect(tabs).to_have_text(["Party", "GM screen", "Plan", "Timeline", "World", "Menu"])
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    expect(gm.control("X-card")).to_be_in_viewport(ratio=1)

    gm.press("Picture")
    photo = {"name": "a.png", "mimeType": "image/png", "buffer": picture_file().read()}
    gm.field("Picture").set_input_files(photo)
    gm.press("Save")
    expect(gm.page.locator("img.face.large")).to_have_js_property("naturalWidth", 192)
    gm.press("Menu", "Settings")
    gm.sees("Change the cover")
