import re
import subprocess
import sys
from html import escape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.play import pages
from campaign.text.markdown import ALLOWANCE, MOST_GROWTH, render
from tests.cast import narrate
from tests.site.reading import source, submit

REPEATED_ADDRESS = "[a]: x" + "é" * 4990 + "\n\n" + "[a]" * 1660
MARKS = [
    *"*_`[]()<>|#!&;:\\\"' \n",
    *("**", "~~", "\n\n", "\n```", "\n# ", "\n> ", "\n- ", "\n1. ", "\n    ", "\n---\n", "]: "),
    *("[^1]", "\n[^1]: ", "\n- [ ] "),
    *("](", '](/a "', '")', "\n|a|b|\n|-|-:|\n", " | ", ">" * 25, "\n" + "- " * 12),
]


def shown(text):
    return "".join(ElementTree.fromstring(f"<div>{render(text)}</div>").itertext()).strip()


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=3).map("".join), max_size=20))
def test_every_typed_word_is_shown_in_order_whatever_marks_are_around_it(marks):
    text = "".join(f"{mark}word{number}x" for number, mark in enumerate(marks))
    assert re.findall(r"word\d+x", shown(text)) == re.findall(r"word\d+x", text)
    assert len(render(text)) <= MOST_GROWTH * len(text) + ALLOWANCE


@pytest.mark.parametrize(
    "text",
    [
        "[Secret]: cultist",
        "2*3 and 4*5",
        "(1+2)*3 and (3+4)*5, 2**8 or 3**2",
        "d***ed and b***dy",
        "[Mara](deceased)",
        "[run](javascript:alert(1))",
        "Smith &copy; Sons",
        "<b>bold</b>",
    ],
)
def test_what_only_looks_like_markup_is_shown_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b** ~~c~~", "<em>a</em> <strong>b</strong> <s>c</s>"),
        ("这是*重要*的", "<em>重要</em>"),
        ("## A\n#### B\n# C", '<h3 dir="auto">A</h3><h4 dir="auto">B</h4><h3 dir="auto">C</h3>'),
        ("a | b\n:-|-:\n1 | 2", '<tr><td>1</td><td class="text-end">2</td></tr>'),
        ("a | b\n-|-\n| 1 |", "<tr><td>1</td><td></td></tr>"),
        ("a | b\n-|-\n1 | 2 | 3", '</table><p dir="auto">1 | 2 | 3</p>'),
        ("3. a\n12. b", '<li value="12">b</li>'),
        ('[map](https://example.org "old")', '<a href="https://example.org">map</a> (old)'),
        ("[](https://example.org)", ">https://example.org</a>"),
        (
            "- [ ] a\n- [x] b",
            'aria-label="To do">☐</span> a</li><li><span role="img" aria-label="Done"',
        ),
        (
            "a[^1] b[^2]\n\n[^1]: c",
            'a<sup>1</sup> b[^2]</p><div class="footnote" dir="auto"><sup>1',
        ),
        ("[^spare]: c", "<sup>spare</sup><p>c</p>"),
        ("```Dear Mara\nRun.\n```", "<code>Dear MaraRun.</code>"),
    ],
)
def test_markup_is_drawn(text, html):
    assert html in render(text).replace("\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_no_construct_multiplies_its_text_or_needs_much_memory():
    texts = [
        REPEATED_ADDRESS,
        "|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 3000,
        ("|a" * 100 + "\n" + "|-" * 100 + "\n" + "|\n" * 300 + "\n") * 10,
        "a|b\n-:|-:\n" + "|||\n" * 2500,
        (">" * 17 + "\n\n") * 500,
        "1.\n" * 3300,
        "<http://" + "😀" * 9990 + ">",
        '"' * 10_000,
    ]
    script = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))
from campaign.text.markdown import render
print(max(len(render(text).encode()) / len(text.encode()) for text in {texts!r}))
"""
    ran = subprocess.run([sys.executable], input=script.encode(), capture_output=True, check=True)
    assert float(ran.stdout) <= MOST_GROWTH


def test_a_journal_entry_cannot_swell_everyones_timeline(cast, ann, bob):
    before = len(source(bob.get(cast.url("timeline"))))
    submit(ann, cast.url("write"), text=REPEATED_ADDRESS)
    assert 9_000 < len(source(bob.get(cast.url("timeline")))) - before < 20_000


@pytest.mark.parametrize(
    "text",
    [
        ">" * 18 + "a\n" + "a\n" * 50_000,
        "*a* " * 25_000,
        "[^1]: a\n\n" + "[^" * 50_000,
        "- a\n" * 25_000,
    ],
    ids=["quotations", "emphasis", "footnotes", "list"],
)
def test_parsing_gives_up_on_a_text_that_is_mostly_marks(text):
    assert render(text) == f'<p dir="auto">{"<br />".join(escape(text).splitlines())}</p>\n'


def test_a_long_page_of_ordinary_lists_and_tables_is_still_drawn():
    section = (
        "## The mill\n\n- **Flour:** two sacks\n- [[Joss]] has the key\n\n"
        "| Roll | Finding |\n|---|---|\n| 1 | A rusty knife |\n| 2 | Rats, *many* |\n\n"
    )
    assert render(section * 700).count("<table") == 700


def test_each_footnote_on_a_page_of_many_texts_has_its_own_id(cast, gm):
    noted = "So they say.[^1]\n\n[^1]: Joss."
    mill = pages.create(cast.viewer(), pages.NewPage("Mill", text=noted, gm_text=f"No. {noted}"))
    for _ in range(2):
        narrate(cast, f"[[Mill]]: {noted}")
    html = source(gm.get(cast.url("page", mill)))
    ids = re.findall(r'class="footnote" dir="auto" id="([^"]+)"', html)
    assert len(set(ids)) == 4
    assert re.findall(r'<sup><a href="#([^"]+)">1</a>', html) == ids


def test_an_image_from_another_site_is_a_plain_link():
    text = "Look! ![The map](https://example.org/a.png)"
    assert shown(text) == "Look! The map"
    assert shown(text.replace("! ", "")) == "Look!The map"
    assert '<a href="https://example.org/a.png"' in render(text)
