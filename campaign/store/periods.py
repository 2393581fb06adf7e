"""Keeping a campaign's events in the order of its game sessions, though an undo is taken back."""

from campaign.models import Campaign, Event


def resume(undo: Event, last_seq: int) -> None:
    """File what came after an undo, up to its taking back, under the period that it interrupted."""
    between = Event.objects.filter(campaign=undo.campaign_id, seq__range=(undo.seq, last_seq))
    period = {"session": undo.session, "in_downtime": undo.in_downtime}
    between.exclude(**period).update(**period)


def resume_all(campaign: Campaign) -> None:
    """Work out the resumed periods of a history that was stored without them."""
    for redo in campaign.events.filter(action="redo", about__kind=Event.Kind.TIME).order_by("seq"):
        undos = Event.objects.filter(about=redo.about_id, action="undo", seq__lt=redo.seq)
        if undo := undos.order_by("seq").last():
            resume(undo, max(redo.submission.events.values_list("seq", flat=True)))
