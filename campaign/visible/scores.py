"""The chart points that one viewer may see."""

from django.db.models import OuterRef, QuerySet

from campaign.models import Bond, Character, ChartPoint
from campaign.visible.viewer import Viewer


def points_of(
    viewer: Viewer, character: Character, bond: Bond | None = None
) -> QuerySet[ChartPoint]:
    return _points(viewer, of_a_bond=bond is not None).filter(character=character, bond=bond)


def points_of_each(viewer: Viewer) -> QuerySet[ChartPoint]:
    """The same for a subquery of the viewer's characters."""
    return _points(viewer, of_a_bond=False).filter(character=OuterRef("id"), bond=None)


def _points(viewer: Viewer, *, of_a_bond: bool) -> QuerySet[ChartPoint]:
    """Hiding a game's scores leaves those of bonds in view."""
    points = ChartPoint.objects.filter(viewer.audiences.of_chart_points())
    return points.none() if viewer.veiled and not of_a_bond else points
