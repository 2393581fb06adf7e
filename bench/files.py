"""A long campaign's trip out of a site and back into it, and the other commands for files."""

from pathlib import Path

from bench import commands, sites
from campaign.models import Campaign
from campaign.play import campaigns
from mechanics.engine.creation import MOST_CHARACTERS

EVENTS = 100_000


def run(folder: Path) -> None:
    sites.use(site := sites.demo(folder, EVENTS))
    campaign, file = Campaign.objects.earliest("created_at"), site / "campaign.json"
    commands.heading("Command")
    size = f"{EVENTS:,} events"
    commands.measure(f"`backup`, {size}", ["backup", str(site / "backup.sqlite3")], site)
    commands.measure(
        f"`export_campaign`, {size}", ["export_campaign", str(campaign.id)], site, file
    )
    label = f"`import_campaign`, that file of {file.stat().st_size / 1e6:.0f} MB"
    commands.measure(label, ["import_campaign", str(file), "--gm", "gm"], site)
    for count in (MOST_CHARACTERS // 10, MOST_CHARACTERS):
        empty = campaigns.begin(campaign.creator, f"A party of {count}", "bright-future").campaign
        command = ["import_characters", str(_party(site, count)), "--campaign", str(empty.id)]
        commands.measure(f"`import_characters`, {count} with 3 bonds each", command, site)
        assert empty.pages.count() == 3 * count, "The bonds were not all given pages"


def _party(folder: Path, count: int) -> Path:
    rows = (f"Hero {n},Kin {n}: 1; Friend {n}: 2; Rival {n}: 1" for n in range(count))
    (path := folder / "party.csv").write_text("\n".join(["name,bonds", *rows]))
    return path
