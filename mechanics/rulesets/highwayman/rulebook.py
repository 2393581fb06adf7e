from itertools import pairwise

from mechanics.drawing import Grid
from mechanics.rulebook import Paragraph, Section, base, ruling
from mechanics.rulesets.highwayman import skills, tables
from mechanics.rulesets.highwayman.disorders import allowed_entries, doubled
from mechanics.rulesets.highwayman.recovery import FEE
from mechanics.rulesets.highwayman.sheet import View
from mechanics.tables import Shown
from mechanics.wording import number, signed


def rulebook(view: View) -> list[Section]:
    return [_psychosis(), _disorders(view), _recovery(view), _humanity(), skills.SECTION]


def _psychosis() -> Section:
    sources = (
        ("A death on your side of a fight", "1"),
        ("A death on the other side", "½"),
        ("A major injury, such as losing a limb", "1"),
        ("Being revived under a recovery clause", "1d6"),
        ("A roll on a Media table", "1"),
        ("An implant", f"{tables.CYBERWARE_FACTOR} × its Dark Future cost"),
    )
    blocks = (
        Grid("Sources", ("Cause", "Psychosis points"), sources),
        Paragraph(
            "Whenever psychosis goes up, the character makes a WIL save with the new total as its "
            "DC. Failing it brings a disorder."
        ),
        base(
            "A WIL save is a d20 plus the save bonus, and meeting the DC is enough. Whatever the "
            "DC, a natural 20 makes it and a natural 1 does not."
        ),
        ruling(
            "Halves stay on the sheet, and are dropped for a DC or a table. One event means one "
            "save, or none if it gave no points. The total goes no higher than "
            f"{number(tables.MOST_PSYCHOSIS)}, though the saves go on."
        ),
    )
    return Section("psychosis", "Psychosis", blocks)


def _disorders(view: View) -> Section:
    tiers = list(tables.TIERS.values())
    spans = {tier.key: f"{tier.least} to {above.least - 1}" for tier, above in pairwise(tiers)}
    shown: Shown[tables.Tier] = {
        "Tier": lambda tier: tier.name,
        "d10 + psychosis": lambda tier: spans.get(tier.key, f"{tier.least} and up"),
        "Weekly DC": lambda tier: tier.weekly_dc,
        "Shed with a cure": lambda tier: tier.shed,
    }
    blocks: tuple[Paragraph | Grid, ...] = (
        Paragraph("A d10 plus the character's psychosis chooses a table. Then roll on that table."),
        tables.CURES.grid(view, shown),
        Paragraph("Highwayman doubles a Dark Future skill modifier. Those below are doubled."),
        ruling(
            "The game's own tables are in the Dead Man's Curve supplement. The entries that a "
            "campaign starts with are ours instead, and the GM can rewrite, remove or add to them."
        ),
        *(_table(view, tier) for tier in tiers),
        ruling(
            "The die skips disorders that the character has, until they have them all. If a table "
            "is empty, or all of it is ruled out, the group writes a disorder of that tier."
        ),
    )
    return Section("disorders", "Disorders", blocks)


def _table(view: View, tier: tables.Tier) -> Grid:
    rows = tuple(
        (entry.name, entry.effect, doubled(entry.skill, entry.modifier))
        for entry in allowed_entries(view, tier.key)
    )
    return Grid(f"{tier.name} disorders", ("Disorder", "How it plays", "Modifier"), rows)


def _recovery(view: View) -> Section:
    starts = "first week" if view.options.therapy_bonus_week == 1 else "second week in a row"
    blocks = (
        Paragraph(
            "Once a week, a character may make a WIL save against each disorder at its weekly DC. "
            "Success ends the disorder and takes its tier's dice off their psychosis."
        ),
        Paragraph(
            f"They may also buy one appointment of therapy, for {FEE} whether it works or not. "
            f"Spent on psychosis, it allows a WIL save at DC {tables.THERAPY_DC} to shed 1 point. "
            f"Spent on a disorder, a course of it gives {signed(tables.THERAPY_BONUS)} on that "
            "disorder's save. Miss a week, and the course begins anew."
        ),
        ruling(
            f"The bonus counts from the {starts} spent on the same disorder. Choosing anything "
            "else ends the course. Passing on the saves does not."
        ),
        ruling(
            "Weeks end by the campaign's clock, and unanswered ones pile up for as long as there "
            "is anything to mend. Therapy comes first, then the disorders from the oldest on. A "
            "disorder gets no save for a week that had ended when it began."
        ),
        ruling("Psychosis stops at 0, and getting there cures no disorder."),
    )
    return Section("recovery", "Recovery", blocks)


def _humanity() -> Section:
    rows = tuple(
        (f"{narrower + 1} to {widest}", signed(tables.GAPS[widest]))
        for narrower, widest in pairwise((-1, *tables.GAPS))
    )
    blocks = (
        Paragraph(
            f"Someone with no cyberware has {tables.FULL_HUMANITY} Humanity, and what is lost "
            "never returns. When two sides persuade, barter or the like, compare their main "
            "speakers."
        ),
        Grid("Gaps", ("Gap in Humanity", "Added to the DC"), rows),
        ruling(f"An implant takes {tables.CYBERWARE_FACTOR} × its cost in Humanity, down to 0."),
    )
    return Section("humanity", "Humanity", blocks)
