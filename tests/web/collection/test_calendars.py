"""The daily puzzles of a site's own collection, from one build to the next."""

import json
import random
import shutil
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

import nonokit
from nonokit.web.builder.collection.calendars import Calendar
from nonokit.web.builder.collection.pictures import Picture
from nonokit.web.builder.collection.records import BESIDE_COLLECTION, IN_SITE, Records, site_record

NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)
PICTURES = [
    Picture.of(
        nonokit.Puzzle.from_goal([f"{n:08b}".replace("0", ".").replace("1", "#")]), "easy", 1
    )
    for n in range(1, 121)
]


def day_in(hours, moment=NOW):
    return (moment.astimezone(timezone(timedelta(hours=hours))).date() - date(1970, 1, 1)).days


def turns(calendar, start, count):
    return [calendar.turn_on(day) for day in range(start, start + count)]


def ids(pictures):
    return {picture.id for picture in pictures}


@pytest.mark.parametrize("seed", range(12))
def test_days_that_have_begun_stay_and_every_puzzle_gets_a_turn(seed):
    chance, now = random.Random(seed), NOW
    pictures = chance.sample(PICTURES, chance.choice([1, 2, 5, 30]))
    calendar = Calendar.begun(pictures, now)
    for _ in range(8):
        now += timedelta(hours=chance.choice([0, 5, 30, 200, 1500]))
        kept = chance.sample(pictures, max(1, len(pictures) - chance.randrange(3)))
        pictures = list({*kept, *chance.sample(PICTURES, chance.randrange(4))})
        earlier, calendar = calendar, calendar.continued(pictures, now)
        latest = day_in(14, now)
        past = turns(calendar, latest - 600, 601)
        assert past == turns(earlier, latest - 600, 601)
        assert set(past) <= calendar.pictures.keys()
        assert set(turns(calendar, latest + 2, len(pictures) + 2)) == ids(pictures)
        assert calendar.continued(pictures[::-1], now) == calendar


def test_an_old_build_agrees_with_a_new_one_until_its_round_ends():
    first = Calendar.begun(PICTURES[:40], NOW)
    start, later = day_in(-12), NOW + timedelta(days=10)
    planned = turns(first, start, 40)
    changed = [picture for picture in PICTURES[:50] if picture.id != planned[20]]
    now_planned = turns(first.continued(changed, later), start, 49)
    assert [day for day in range(40) if now_planned[day] != planned[day]] == [20]
    assert set(now_planned) == ids(changed)


def test_a_day_that_begins_during_the_upload_keeps_even_a_removed_puzzle():
    first, tomorrow = Calendar.begun(PICTURES[:9], NOW), day_in(14) + 1
    rest = [picture for picture in PICTURES[:9] if picture.id != first.turn_on(tomorrow)]
    assert first.continued(rest, NOW).turn_on(tomorrow) == first.turn_on(tomorrow)


def test_without_a_record_a_new_puzzle_changes_few_days():
    before = Calendar.begun(PICTURES[:100], NOW)
    after = Calendar.begun(PICTURES[:101][::-1], NOW + timedelta(days=3))
    pairs = zip(*(turns(one, day_in(0) - 10, 30) for one in (before, after)), strict=True)
    assert sum(one != other for one, other in pairs) < 6


def built(site, inputs, pictures, now=NOW):
    """Does to the records what a build does, and returns its calendar."""
    records = Records(site, [str(name) for name in inputs])
    earlier = records.calendar_of(ids(pictures))
    calendar = earlier.continued(pictures, now) if earlier else Calendar.begun(pictures, now)
    site.mkdir(exist_ok=True)
    (site / IN_SITE).write_bytes(site_record(calendar)[IN_SITE])
    records.keep_copy(calendar)
    return calendar


def test_only_a_record_that_has_a_variant_gets_the_second_version(tmp_path):
    blotted = Picture.of(nonokit.Puzzle([[["?", "#"]]], [[1]]), "easy", None)
    for version, pictures in enumerate([PICTURES[:2], [*PICTURES[:2], blotted]], 1):
        calendar = built(tmp_path, [], pictures)
        assert json.loads((tmp_path / IN_SITE).read_text())["nonokit_calendar"] == version
        assert Records(tmp_path, []).calendar_of(ids(pictures)) == calendar


@pytest.mark.parametrize("lost", ["site", "copy", "name of the site", "name of the file"])
def test_a_calendar_outlasts_the_loss_of_either_record(tmp_path, lost):
    site, file = tmp_path / "site", tmp_path / "mine.json"
    file.touch()
    first = built(site, [file], PICTURES[:9])
    if lost == "copy":
        (tmp_path / BESIDE_COLLECTION).unlink()
    else:
        shutil.rmtree(site)
    if lost.startswith("name"):
        site = tmp_path / "elsewhere"
    if lost == "name of the file":
        file = file.rename(tmp_path / "renamed.json")
    later = NOW + timedelta(days=20)
    assert built(site, [file], PICTURES[1:12], later) == first.continued(PICTURES[1:12], later)


def test_sites_from_the_files_of_one_folder_have_a_calendar_each(tmp_path):
    collections = {"all": PICTURES[:20], "some": PICTURES[:5], "others": PICTURES[20:30]}
    first = {}
    for name, pictures in collections.items():
        (tmp_path / f"{name}.json").touch()
        first[name] = built(tmp_path / name, [tmp_path / f"{name}.json"], pictures)
        assert first[name].pictures.keys() == ids(pictures)
    for name, pictures in collections.items():
        shutil.rmtree(tmp_path / name)
        later = NOW + timedelta(days=3)
        assert built(tmp_path / name, [tmp_path / f"{name}.json"], pictures, later) == first[name]


@pytest.mark.parametrize("name", [f"site/{IN_SITE}", BESIDE_COLLECTION])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"start": 2', '"start": 1', "is damaged"),
        ("]", "", "is damaged"),
        ('calendar": 1', 'calendar": 3', "is from a later version"),
    ],
)
def test_a_record_that_cannot_be_trusted_stops_the_build(tmp_path, name, old, new, cause):
    (tmp_path / "mine.json").touch()
    built(tmp_path / "site", [tmp_path / "mine.json"], PICTURES[:3])
    text = (tmp_path / name).read_text().replace(old, new)
    (tmp_path / name).write_text(text)
    with pytest.raises(nonokit.NonogramError, match=f"json {cause}"):
        nonokit.build_site(tmp_path / "site", tmp_path / "mine.json")
    assert (tmp_path / name).read_text() == text
