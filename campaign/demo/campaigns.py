"""Each game's stories, played through the real write path."""

from calendar import FRIDAY
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from campaign import games
from campaign.demo import padding
from campaign.demo.covers import cover
from campaign.demo.mystery import begin_a_mystery
from campaign.demo.visions import mislead
from campaign.models import Attendance, Campaign, Character, Membership, User
from campaign.play import (
    actions,
    campaigns,
    clues,
    dates,
    downtime,
    fates,
    free_rolls,
    letters,
    pages,
    people,
    pictures,
    pins,
    planning,
    retelling,
    scratch_pad,
    triggers,
    words,
)
from campaign.play.ledger import Ledger, writing
from campaign.text.wiki_links import link_to
from campaign.visible.triggers import disorders
from campaign.visible.viewer import Viewer, viewer_of
from mechanics.engine.dice import TypedDice
from mechanics.engine.stories import commands_for
from mechanics.facts import Mark
from mechanics.ruleset import RuleSet
from mechanics.state import Audience
from mechanics.story import Beat, Exchange, Page, Story, Writing
from mechanics.view import View

USERNAMES = ("gm", "player1", "player2", "player3", "player4")
_PLANNED_WITH = ("place", "person", "handout")
_GEAR = "A lamp, nearly spent\nA letter from home, unanswered"
_BATCH = 1000
_BETWEEN_BEATS = timedelta(minutes=7)
_BETWEEN_SESSIONS = timedelta(days=6, hours=22)


def create(password: str, events: int = 0) -> list[Viewer]:
    """The GM's view of each campaign. The first one's history is padded to `events` events."""
    users = [User.objects.create_user(name, password=password) for name in USERNAMES]
    stories = [(rules, story) for rules in games.on_offer() for story in rules.stories]
    gms = [
        _Performance(rules, story, users).play(events if number == 0 else 0)
        for number, (rules, story) in enumerate(stories)
    ]
    _meet_on_fridays(gms[0], users[2:4])
    mislead(gms[1])
    begin_a_mystery(gms)
    return gms


def _meet_on_fridays(gm: Viewer, coming: Sequence[User]) -> None:
    tomorrow = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(1)
    friday = tomorrow + timedelta((FRIDAY - tomorrow.weekday()) % 7)
    dates.arrange(gm, next_session_at=friday, weeks=1)
    for player in coming:
        dates.answer(viewer_of(player, gm.campaign.id), friday, Attendance.Answer.YES)


class _Performance:
    def __init__(self, rules: RuleSet, story: Story, users: Sequence[User]) -> None:
        self.story = story
        self._dying = [page for page in story.pages if page.death]
        gm, *players = users
        self.gm = campaigns.begin(gm, story.name, rules.key, story.options, pitch=story.pitch)
        campaigns.describe(self.gm, calendar=story.calendar)
        pictures.set_cover(self.gm, cover(story.name, rules.look.accent))
        campaign = self.gm.campaign
        viewers = [Viewer(Membership.objects.create(campaign=campaign, user=u)) for u in players]
        names = [each.name for each in story.cast if not (each.npc or each.hidden)]
        self.players = dict(zip(names, viewers, strict=False))
        self.now = timezone.now() - sum(map(_pause_after, story.beats), _BETWEEN_BEATS)
        campaign.events.update(happened_at=self.now)

    def play(self, events: int) -> Viewer:
        with writing(self.gm) as ledger:
            ledger.now = self.now
            for page in self.story.pages:
                pages.add(ledger.campaign, self.gm, _new_page(page))
            for newcomer in self.story.cast:
                player = self.players.get(newcomer.name)
                ledger.sign(self.gm)
                actions.admit(ledger, newcomer, player.membership.user if player else None)
        if events:
            self._pad(events)
        with writing(self.gm) as ledger:
            self._tell(ledger)
        for page in self._dying:
            fates.mark(self.gm, self.gm.campaign.pages.get(name=page.name), "dead", page.death)
        first, player = next(iter(self.players.items()))
        people.write_about(player, self.gm.campaign.characters.get(name=first), gear=_GEAR)
        self._title_a_break()
        self._plan()
        return self.gm

    def _title_a_break(self) -> None:
        breaks = self.gm.events().filter(mark=Mark.BREAK, audience=Audience.EVERYONE)
        if first := breaks.order_by("seq").first():
            retelling.retell(self.gm, first, None, title="More than anyone could take", text="")

    def _plan(self) -> None:
        """Words that suit any story, about whichever of its pages there are."""
        world = self.gm.campaign.pages.filter(fate="").order_by("name")
        place, person, handout = (world.filter(kind=kind).first() for kind in _PLANNED_WITH)
        where = link_to(place.name) if place else "camp"
        who = link_to(person.name) if person else "a stranger"
        arrival = planning.Words(
            f"It is late when you reach {where}. A light is on, and nobody comes to meet you.",
            f"Let the silence run. If they call out, it is {who} who answers.",
            handout.id if handout else None,
        )
        planning.add(self.gm, "Nobody comes", words=arrival)
        scene = self.gm.campaign.planned_scenes.get(title="Nobody comes")
        for text in ("The kettle is still warm.", "The back door was barred from outside."):
            clues.write(self.gm, scene.adventure, text, [scene.id])
        scratch_pad.save(self.gm, "", "Who left the light on?")
        for page in filter(None, (place, person)):
            pins.pin(self.gm, page)
        held = disorders(self.gm).filter(character__left=None, character__npc=False)
        if disorder := held.order_by("character__order", "order").first():
            triggers.write(self.gm, disorder, where)

    def _tell(self, ledger: Ledger) -> None:
        ledger.now = self.now
        ledger.sign(next(iter(self.players.values())))
        free_rolls.add_roll(ledger, free_rolls.FreeRoll("2d6", "the first watch"))
        for beat in self.story.beats:
            self._perform(ledger, beat)
            ledger.now += _pause_after(beat)
        for exchange in self.story.exchanges:
            self._exchange(ledger, exchange)
        for letter in self.story.letters:
            bond = ledger.campaign.bonds.get(character__name=letter.who, name=letter.bond)
            ledger.sign(self.gm)
            letters.add_letter(ledger, letters.Letter(bond, letter.title, letter.text))

    def _exchange(self, ledger: Ledger, exchange: Exchange) -> None:
        ledger.sign(self.players.get(exchange.who, self.gm))
        if exchange.who:
            character = ledger.campaign.characters.get(name=exchange.who)
            downtime.add_activity(ledger, character, exchange.text, None, Audience.EVERYONE)
        else:
            downtime.add_question(ledger, exchange.text, None, Audience.EVERYONE)
        opening = ledger.events[-1]
        for who, text in exchange.answers.items():
            ledger.sign(self.players.get(who, self.gm))
            downtime.add_answer(ledger, opening, text)

    def _pad(self, events: int) -> None:
        """Pad the history with whole rounds of filler, which change nothing, and then narration."""
        rehearsal = Ledger(Campaign.objects.get(id=self.gm.campaign.id))
        self._tell(rehearsal)
        titled = any(
            (e.mark, e.audience) == (Mark.BREAK, Audience.EVERYONE) for e in rehearsal.events
        )
        missing = max(0, events - rehearsal.campaign.last_seq - len(self._dying) - titled)
        quiet = Writing("", "A quiet watch.")
        filler: Sequence[Beat | Writing] = self.story.filler or [quiet]
        batch = [*filler] * (_BATCH // len(filler))
        batches, rest = divmod(missing, len(batch))
        if batches:
            self._fill(batch)
            padding.repeat(self.gm.campaign, len(batch), batches - 1)
        rounds, lines = divmod(rest, len(filler))
        self._fill([*filler] * rounds + [quiet] * lines)

    def _fill(self, beats: Sequence[Beat | Writing]) -> None:
        with writing(self.gm) as ledger:
            ledger.now = self.now
            for beat in beats:
                self._perform(ledger, beat)

    def _perform(self, ledger: Ledger, beat: Beat | Writing) -> None:
        if isinstance(beat, Writing):
            ledger.sign(self.players.get(beat.who, self.gm))
            ids = (each.id for each in ledger.state.characters.values() if each.name == beat.who)
            character = next((Character(id=id) for id in ids), None)
            writing = words.Writing(beat.text, audience=beat.audience, character=character)
            words.add_writing(ledger, writing)
            return
        actor, commands = commands_for(beat, ledger.state)
        # A story's dice have to be typed, which players on their own may not always do.
        by_player = not actor.gm and (
            View(ledger.state, actor=actor).may_type_dice or not beat.dice
        )
        ledger.sign(self.players.get(str(beat.who), self.gm) if by_player else self.gm)
        actions.run(ledger, commands, TypedDice(beat.dice))


def _new_page(page: Page) -> pages.NewPage:
    audience = Audience.GM if page.hidden else Audience.EVERYONE
    other_names = "\n".join(page.other_names)
    return pages.NewPage(page.name, page.kind, other_names, page.text, page.gm_text, audience)


def _pause_after(beat: Beat | Writing) -> timedelta:
    ends_the_evening = isinstance(beat, Beat) and beat.action == "end_session"
    return _BETWEEN_SESSIONS if ends_the_evening else _BETWEEN_BEATS
