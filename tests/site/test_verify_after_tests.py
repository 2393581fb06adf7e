import pytest
from django.core.management import CommandError

from campaign.models import Character


@pytest.mark.xfail(raises=CommandError, strict=True, reason="verify runs after every test")
def test_a_test_that_leaves_rows_out_of_step_with_the_events_fails(cast):
    Character.objects.filter(id=cast.akra.id).update(name="Not what the log says")
