from mechanics.common.percentile import NOTATION
from mechanics.drawing import Grid
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.agents import home, skills, tables
from mechanics.rulesets.agents.sheet import View


def rulebook(view: View) -> list[Section]:
    return [
        _agent(),
        _tests(),
        _skills(),
        _losing(view),
        _leaning(),
        _insanity(),
        _disorders(view),
        _adapting(),
        _recovery(),
        _home(),
        _hidden(),
    ]


def _agent() -> Section:
    blocks = (
        Paragraph(
            f"SAN starts at POW × 5, and is never more than {tables.MOST_SAN} less Unnatural. WP "
            "start at POW, which is their maximum. The Breaking Point starts at SAN less POW."
        ),
        Paragraph(
            "A bond starts at CHA, and grows no higher. At 0 it is broken. Bonds with fellow "
            "agents are like any other."
        ),
        ruling(
            "An edit that lowers a maximum lowers SAN or WP with it, and triggers nothing. An edit "
            "of CHA changes no bond: one above CHA keeps its strength, but cannot grow. The words "
            "for a bond's strength, from Close to Fraying, are ours and change nothing."
        ),
    )
    return Section("agent", "The agent", blocks)


def _tests() -> Section:
    blocks = (
        Paragraph(
            "Roll d100. The target or under succeeds, and a SAN test's target is the present SAN. "
            "Matching digits make a success a critical, and a failure a fumble. 1 is always a "
            "critical, and 100, which you can type as 00, is always a fumble."
        ),
        Paragraph("At 0 WP, a test against a threat cannot succeed, even on a 1."),
        ruling("No other SAN test changes, and nor does any test at home."),
    )
    return Section("tests", "Tests", blocks)


def _skills() -> Section:
    rows = tuple((f"{base}%", names) for base, names in skills.BY_BASE.items())
    blocks = (
        Paragraph(
            "A skill is tested against its number, a statistic against five times its own, and "
            f"Luck against 50. With {tables.LOW_WP} WP or less the target is 20 lower, and with "
            "none the test cannot succeed."
        ),
        Paragraph(
            "Failing marks a skill, but not a statistic, Luck or Unnatural. When the game session "
            "ends, each marked skill rises by 1d4, up to 99."
        ),
        Grid("Skills that every agent has", ("Base", "Skills"), rows),
        ruling(
            "WP never touch Luck. A skill at 0 cannot be rolled. An episode's penalty is a "
            "modifier for the GM to give."
        ),
    )
    return Section("skills", "Skills", blocks)


def _losing(view: View) -> Section:
    blocks = (
        Paragraph(NOTATION),
        Paragraph(
            "A success costs the first amount, and a failure the second. A critical costs the "
            "least that the first can give, and a fumble the most that the second can."
        ),
        Paragraph(
            "At SAN 0 the agent is lost, and leaves play. Otherwise, losing "
            f"{tables.INSANITY_AT} or more at once is temporary insanity, and reaching the "
            "Breaking Point brings a disorder. Odds count any of the three as breaking, and assume "
            "no leaning."
        ),
        tables.THREATS.grid(view),
        ruling(
            "The losses for someone close who is dead or missing are our own. The GM can change "
            "them, and keep any other loss here under a name."
        ),
    )
    return Section("losing", "Losing SAN", blocks)


def _leaning() -> Section:
    blocks = (
        Paragraph(
            "Before a loss lands, the agent can lean on a bond that is not broken. Roll d4, and "
            "lose that many WP. If any are left, the bond loses the same, and it comes off the "
            "loss. Otherwise the WP are spent for nothing."
        ),
        ruling(
            f"With under {tables.WP_TO_LEAN} WP a lean could never hold, so the loss lands at "
            "once. The GM can land every waiting loss as it was rolled."
        ),
    )
    return Section("leaning", "Leaning on a bond", blocks)


def _insanity() -> Section:
    rows = tuple((each.label, each.help) for each in tables.RESPONSE_ITEMS)
    blocks = (
        Grid("Responses", ("Response", "What the agent does"), rows),
        Paragraph(
            "The agent can first try to repress it, or an episode: lean on a bond, and if that "
            "holds, make a SAN test that costs nothing. On a success it passes."
        ),
        ruling(
            "The amount after leaning is what counts. Each insanity or episode gets one try at "
            "repressing. It lasts until the GM ends it, or the game session ends."
        ),
    )
    return Section("insanity", "Temporary insanity", blocks)


def _disorders(view: View) -> Section:
    blocks = (
        Paragraph(
            "SAN at or below the Breaking Point brings a disorder, and the Breaking Point becomes "
            "SAN less POW. Regaining SAN never moves it back. The player may strike out a "
            "motivation."
        ),
        tables.DISORDERS.grid(view),
        ruling(
            "One list serves every source, and none on it is held twice. Only the GM triggers an "
            "episode. A cure leaves one that has begun, and a relapse is the GM's to call."
        ),
    )
    return Section("disorders", "Disorders", blocks)


def _adapting() -> Section:
    blocks = (
        Paragraph(
            "A loss to violence or helplessness leaves a mark for that source. One that brings "
            f"insanity or a disorder erases its marks instead. At {tables.MARKS_TO_ADAPT} marks "
            "the agent is adapted, and always succeeds against it."
        ),
        Paragraph(
            "Adapting to violence takes one d6 from CHA and from every bond. Adapting to "
            "helplessness takes it from POW."
        ),
        ruling("An adapted agent rolls no d100, and succeeds even at 0 WP. CHA and POW stop at 1."),
    )
    return Section("adapting", "Adapting", blocks)


def _recovery() -> Section:
    blocks = (
        Paragraph("A night's sleep restores 1d6 WP. The GM can reward SAN, up to the maximum."),
        ruling("The GM keeps sleep to once a day. An option lets a downtime restore all WP."),
    )
    return Section("recovery", "Sleep and rewards", blocks)


def _pursuit(label: str, test: str, outcomes: home.Outcomes, cost: str) -> tuple[str, ...]:
    *gains, loss = outcomes
    cells = (f"SAN +{gain}" if gain.most else "Nothing" for gain in gains)
    return (label, test, *cells, f"SAN −{loss}", cost)


def _home() -> Section:
    mending = ("Bond +1d6, SAN +1", "Bond +1d6", "Bond +1", "Bond −1d4, SAN −1")
    meeting = ("A bond at half CHA", "The same", "Nothing", "Nothing")
    rows = (
        (home.responsibilities.label, "SAN", *mending, "Never"),
        _pursuit(home.nature.label, "SAN", home.NATURE, "Always"),
        _pursuit(home.motivation.label, "SAN", home.MOTIVATION, "If it works"),
        (home.new_bond.label, "CHA × 5", *meeting, "If it works"),
        _pursuit("Therapy, truthful", "Therapist", home.TRUTHFUL_THERAPY, "Always"),
        _pursuit("Therapy, holding back", "Therapist", home.GUARDED_THERAPY, "Always"),
    )
    headers = ("Pursuit", "Test", "Critical", "Success", "Failure", "Fumble", "A bond loses 1")
    blocks = (
        Paragraph("Each pursuit is one activity. Home restores no SAN past POW × 5."),
        Grid("Pursuits", headers, rows),
        Paragraph(
            "A critical in therapy also ends a disorder. The bond with the therapist then grows by "
            "1d4, or begins at half CHA, and another bond loses 1d4."
        ),
        Paragraph(
            "Staying on the case is a secret test of Criminology or Occult, which can find a clue, "
            "and changes SAN by 1d6 − 3. Special training goes on the sheet. Each costs a bond 1. "
            "Studying the unnatural costs a bond 1d4, and whatever SAN the GM says."
        ),
        Paragraph(
            "Improving tests one or two skills or statistics. Failing adds 3d6 to a skill, or 1 to "
            "a statistic under 18, and each that rises costs a bond 1."
        ),
        ruling("Tests at home mark no skill, and ignore WP."),
        ruling(
            "In therapy, the other bond is the one that paid. Halves round up. An agent with "
            "no bond left pays nothing. SAN lost at home cannot be leaned away, and brings no "
            "insanity and no mark. Each home scene begins afresh the list of bonds that were hurt."
        ),
    )
    return Section("home", "At home", blocks)


def _hidden() -> Section:
    blocks = (
        Paragraph(
            "With this option, SAN, the Breaking Point, marks, amounts, outcomes, odds and charts "
            "stay with the GM."
        ),
        ruling(
            "A player is still asked whether to lean, and so learns that something was lost, but "
            "not how much. A player who types the dice for an amount has of course seen them."
        ),
    )
    return Section("hidden", "Hidden SAN", blocks)
