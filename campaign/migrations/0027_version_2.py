import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.models.book_links


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0026_search_blocks"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deletion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("erase_at", models.DateTimeField()),
                ("ways_in", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="DiscordChannel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=20, unique=True)),
                ("name", models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="DiscordCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="DiscordDirectMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DiscordInteraction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=20, unique=True)),
                (
                    "received_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DiscordJoinRequest",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.CharField(max_length=20)),
                ("discord_name", models.CharField(max_length=100)),
                ("name", models.CharField(max_length=100)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["asked_at"],
            },
        ),
        migrations.CreateModel(
            name="DiscordLink",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("outlook", models.CharField(blank=True, max_length=64)),
                ("told", models.JSONField(default=list)),
                ("number", models.CharField(max_length=20, unique=True)),
                ("name", models.CharField(max_length=100)),
                ("direct_messages", models.BooleanField(default=False)),
                ("direct_channel", models.CharField(blank=True, max_length=20)),
                ("problem", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DiscordMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("event", "Event"),
                            ("summary", "Summary"),
                            ("nudge", "Nudge"),
                            ("greeting", "Greeting"),
                            ("join", "Join"),
                            ("x_card", "X Card"),
                            ("revision", "Revision"),
                        ],
                        max_length=16,
                    ),
                ),
                ("number", models.CharField(max_length=20)),
                ("channel", models.CharField(blank=True, max_length=20)),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="OpenTab",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PagePicture",
            fields=[
                ("order", models.IntegerField()),
                ("caption", models.CharField(blank=True, max_length=200)),
                ("gm_only", models.BooleanField(default=False)),
                ("section", models.CharField(blank=True, max_length=200)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaign.picture",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Push",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("outlook", models.CharField(blank=True, max_length=64)),
                ("told", models.JSONField(default=list)),
                ("endpoint", models.TextField(unique=True)),
                ("p256dh", models.CharField(max_length=88)),
                ("auth", models.CharField(max_length=24)),
                ("site_host", models.CharField(max_length=255)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("login_hash", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
                ("spent_with", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_url", models.CharField(blank=True, max_length=200)),
                ("mail_host", models.CharField(blank=True, max_length=200)),
                ("mail_port", models.PositiveIntegerField(default=587)),
                ("mail_user", models.CharField(blank=True, max_length=200)),
                ("mail_password", models.CharField(blank=True, max_length=500)),
                ("mail_sender", models.EmailField(blank=True, max_length=254)),
                ("discord_application_id", models.CharField(blank=True, max_length=20)),
                ("discord_public_key", models.CharField(blank=True, max_length=64)),
                ("discord_bot_token", models.CharField(blank=True, max_length=200)),
                ("discord_registered", models.CharField(blank=True, max_length=64)),
                ("discord_problem", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="TimedLetter",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(max_length=10000)),
                ("send_at", models.DateTimeField(db_index=True)),
                ("held", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["send_at", "title", "text"],
            },
        ),
        migrations.CreateModel(
            name="Vision",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("order", models.IntegerField()),
                ("text", models.TextField(max_length=10000)),
                ("in_force", models.BooleanField(default=True)),
                ("edited", models.BooleanField(default=False)),
                ("revealed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["order"],
            },
        ),
        migrations.CreateModel(
            name="WaitingPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.IntegerField()),
                ("caption", models.CharField(blank=True, max_length=200)),
                ("gm_only", models.BooleanField(default=False)),
                ("section", models.CharField(blank=True, max_length=200)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("same_as", models.UUIDField(null=True)),
                ("whole", models.BinaryField()),
                ("thumbnail", models.BinaryField()),
            ],
            options={
                "ordering": ["order"],
                "abstract": False,
            },
        ),
        migrations.RemoveField(
            model_name="waitingnote",
            name="thumbnail",
        ),
        migrations.RemoveField(
            model_name="waitingnote",
            name="whole",
        ),
        migrations.AddField(
            model_name="campaign",
            name="visions_are",
            field=models.CharField(
                blank=True,
                choices=[("", "Unused"), ("in_use", "In Use"), ("stopped", "Stopped")],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="counters",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="character",
            name="gear",
            field=models.TextField(blank=True, max_length=10000, verbose_name="gear and notes"),
        ),
        migrations.AddField(
            model_name="character",
            name="identified",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="marked",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="character",
            name="skills",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="disorder",
            name="came_up_in",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="disorder",
            name="trigger",
            field=models.TextField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="event",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="tones",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="membership",
            name="declines_visions",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="page",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="page",
            name="readers_before_a_scene",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="page",
            name="reviewed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="page",
            name="style",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Plain"),
                    ("letter", "A letter"),
                    ("cutting", "A newspaper cutting"),
                    ("report", "A typed report"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="plannedscene",
            name="public_title",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="user",
            name="is_guest",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="left_at",
            field=models.DateTimeField(db_index=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="only_campaign",
            field=models.UUIDField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="tried_push",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="unconfirmed_email",
            field=models.EmailField(blank=True, max_length=254),
        ),
        migrations.AddField(
            model_name="waitingnote",
            name="sets_pictures",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="waitingnote",
            name="style",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="kind",
            field=models.CharField(
                choices=[
                    ("sign_up", "Sign Up"),
                    ("join", "Join"),
                    ("reset_mail", "Reset Mail"),
                    ("new_email", "New Email"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="discordpost",
            name="kind",
            field=models.CharField(
                choices=[
                    ("event", "Event"),
                    ("summary", "Summary"),
                    ("nudge", "Nudge"),
                    ("greeting", "Greeting"),
                    ("join", "Join"),
                    ("x_card", "X Card"),
                    ("revision", "Revision"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="discordwebhook",
            name="x_cards",
            field=models.IntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="discordwebhook",
            name="number",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AlterField(
            model_name="discordwebhook",
            name="token",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="inboxitem",
            name="reason",
            field=models.CharField(
                choices=[
                    ("confidence", "In confidence"),
                    ("roll", "A roll in confidence"),
                    ("reply", "A reply"),
                    ("mention", "You are mentioned"),
                    ("flag", "Flagged as a mistake"),
                    ("activity", "Waiting for your answer"),
                    ("question", "The GM asks"),
                    ("letter", "A letter"),
                    ("answer", "An answer"),
                    ("return", "Welcome back"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="letter",
            name="kind",
            field=models.CharField(
                choices=[("news", "News"), ("proof", "Proof of a new address"), ("reset", "Reset")],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="plannedscene",
            name="notes",
            field=models.TextField(blank=True, max_length=20000),
        ),
        migrations.CreateModel(
            name="Adventure",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("order", models.IntegerField()),
                ("title", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True, max_length=20000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adventures",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
            },
        ),
        migrations.AddField(
            model_name="plannedscene",
            name="adventure",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenes",
                to="campaign.adventure",
            ),
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("campaigns", models.PositiveIntegerField(default=50)),
                ("megabytes", models.PositiveIntegerField(default=2000)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="allowance",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BookLink",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaign.models.book_links.book_token, max_length=64, unique=True
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_links",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BookConsent",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("given", models.BooleanField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consents",
                        to="campaign.booklink",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Clue",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("order", models.IntegerField()),
                ("text", models.TextField(max_length=500)),
                (
                    "adventure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clues",
                        to="campaign.adventure",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clues",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="clue",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="campaign.clue",
            ),
        ),
        migrations.AddField(
            model_name="plannedscene",
            name="clues",
            field=models.ManyToManyField(related_name="scenes", to="campaign.clue"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("sealed", True)), fields=["character"], name="sealed"
            ),
        ),
        migrations.AddField(
            model_name="deletion",
            name="campaign",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deletion",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="discordchannel",
            name="campaign",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="discord_channel",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="discordcode",
            name="gm",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.membership",
            ),
        ),
        migrations.AddField(
            model_name="discordjoinrequest",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="discord_join_requests",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="discordlink",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="discord_link",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="discorddirectmessage",
            name="link",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="outbox",
                to="campaign.discordlink",
            ),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaign.event",
            ),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="webhook",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="campaign.discordwebhook",
            ),
        ),
        migrations.AddField(
            model_name="opentab",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="pagepicture",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pictures",
                to="campaign.page",
            ),
        ),
        migrations.AddField(
            model_name="pushsubscription",
            name="login",
            field=models.OneToOneField(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sessions.session",
            ),
        ),
        migrations.AddField(
            model_name="pushsubscription",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="push_subscriptions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="push",
            name="subscription",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="outbox",
                to="campaign.pushsubscription",
            ),
        ),
        migrations.AddField(
            model_name="signinlink",
            name="issued_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.membership",
            ),
        ),
        migrations.AddField(
            model_name="signinlink",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="timedletter",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="timedletter",
            name="bond",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.bond"
            ),
        ),
        migrations.AddField(
            model_name="timedletter",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="timed_letters",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visions",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaign.character",
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="event",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visions",
                to="campaign.event",
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="page",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visions",
                to="campaign.page",
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="reader",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="vision",
            name="scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visions",
                to="campaign.plannedscene",
            ),
        ),
        migrations.AddField(
            model_name="waitingpicture",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pictures",
                to="campaign.waitingnote",
            ),
        ),
        migrations.AddConstraint(
            model_name="bookconsent",
            constraint=models.UniqueConstraint(fields=("link", "user"), name="consent_once"),
        ),
        migrations.AddConstraint(
            model_name="discordjoinrequest",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="one_join_request"
            ),
        ),
        migrations.AddConstraint(
            model_name="opentab",
            constraint=models.UniqueConstraint(fields=("user", "number"), name="one_open_tab"),
        ),
        migrations.AddConstraint(
            model_name="vision",
            constraint=models.UniqueConstraint(
                fields=("event", "character"), name="one_vision_of_event"
            ),
        ),
        migrations.AddConstraint(
            model_name="vision",
            constraint=models.UniqueConstraint(
                fields=("page", "character"), name="one_vision_of_page"
            ),
        ),
        migrations.AddConstraint(
            model_name="vision",
            constraint=models.UniqueConstraint(
                fields=("scene", "character"), name="one_vision_of_scene"
            ),
        ),
    ]
