import gc
import weakref
from fractions import Fraction
from itertools import chain

import av
import cv2
import numpy as np
import pytest
from PIL import Image

import flowvision
from flowvision.board import Failure
from flowvision.errors import Unreadable
from flowvision.inputs import frames, numbered, open_boards
from flowvision.inputs.frames import Frame, clock
from flowvision.inputs.media import read_picture
from flowvision.inputs.recording import boards_of_recording
from flowvision.inputs.video import video_frames
from flowvision.reading.options import ReadOptions
from samples.recording import RATE, fade, flip, paging, slide, write_video
from solver.errors import InvalidInput
from tests.inputs.screens import number_of, screen, under_a_dialog, with_a_lost_dot, with_only

DAMAGED = "the recording is damaged"


def timed(pictures):
    for index, picture in enumerate(pictures):
        yield Frame(picture.copy, index / RATE, (index + 1) / RATE)


def watched(recording):
    """Each level's number or each failure's time, and how many frames were read."""
    reads = []

    def read(picture, where):
        reads.append(where)
        return read_picture(picture, where, ReadOptions())

    founds = numbered(boards_of_recording(recording, read))
    return [
        found.origin.where if isinstance(found, Failure) else number_of(found.puzzle)
        for found in founds
    ], len(reads)


def menu():
    picture = np.zeros_like(screen(0))
    for row, word in enumerate(["free play", "time trial", "store", "settings"]):
        cv2.putText(picture, word, (60, 200 + 70 * row), 0, 1.2, (80 * row, 200, 90), 2)
    return picture


@pytest.mark.parametrize("transition", [slide, flip, fade])
def test_each_level_comes_once_and_few_frames_are_read(transition):
    screens = [screen(0), screen(1), screen(0), screen(2)]
    levels, reads = watched(timed(paging(screens, 0.4, 0.3, transition)))
    assert levels == [0, 1, 2] and reads <= 2 * len(screens)


def test_a_slow_fade_beside_an_advert_that_never_stops_adds_no_level():
    def with_advert(pictures):
        noise = np.random.default_rng(0)
        for picture in pictures:
            advert = np.kron(noise.integers(0, 256, (2, 12, 3), np.uint8), np.ones((30, 30, 1)))
            yield np.vstack([picture, advert.astype(np.uint8)])

    assert watched(timed(with_advert(paging([screen(0), screen(1)], 0.5, 1.5, fade))))[0] == [0, 1]


def test_a_recording_that_starts_in_a_transition_or_is_a_single_frame():
    late_start = list(paging([screen(0), screen(1)], 0.4, 0.4, slide))[14:]
    assert watched(timed(late_start)) == ([1], 1)
    assert watched(timed([screen(2)])) == ([2], 1)


def test_menus_play_and_a_dialog_add_nothing():
    dialog = screen(0, pipes=9) // 2
    dialog[280:360, 60:300] = menu()[170:250, 40:280]
    played = [screen(0, pipes) for pipes in range(4)]
    levels, reads = watched(timed(paging([menu(), *played, dialog, screen(1), menu()], 0.7, 0)))
    assert levels == [0, 1] and reads <= 7


def test_a_board_that_stays_and_cannot_be_read_is_reported_once_with_its_time():
    screens = [screen(0), with_a_lost_dot(1), screen(2), with_a_lost_dot(1)]
    assert watched(timed(paging(screens, 1.0, 0.2)))[0] == [0, "0:01", 2]


def test_a_covered_level_is_no_menu_however_briskly_it_is_paged_past():
    screens = [screen(0), under_a_dialog(1, 0.6), screen(2), under_a_dialog(2, 0.6)]
    assert watched(timed(paging(screens, 1 / 3, 0)))[0] == [0, "0:00", 2]


def test_a_level_of_which_too_little_shows_for_a_draft_is_a_failure_too():
    assert watched(timed(paging([with_only(1, "A"), screen(0)], 0.4, 0)))[0] == ["0:00", 0]


def test_a_board_that_only_passes_or_is_read_later_is_no_failure():
    passing = chain(
        *(
            paging([each], hold)
            for each, hold in [
                (screen(0), 0.5),
                (with_a_lost_dot(1), 0.2),
                (with_a_lost_dot(2), 1),
                (screen(2), 1),
            ]
        )
    )
    assert watched(timed(passing))[0] == [0, 2]


def scrolling(screens, axis, steps):
    """From the first to the last in that many looks, with a rest on those two alone."""
    page, length = np.concatenate(screens, axis), screens[0].shape[axis]
    starts = np.linspace(0, page.shape[axis] - length, 3 * steps).astype(int)
    for start in np.pad(starts, 12, "edge"):
        yield page.take(range(start, start + length), axis)


def test_each_level_that_scrolls_past_is_a_board_or_a_failure():
    screens = [screen(0), with_a_lost_dot(1), screen(2), screen(3)]
    assert watched(timed(scrolling(screens, 0, 15)))[0] == [0, "0:00", 2, 3]


def test_levels_that_are_never_seen_whole_are_a_failure():
    assert watched(timed(scrolling([screen(0), screen(1), screen(2)], 1, 4)))[0] == [0, "0:00", 2]


def test_a_menu_that_scrolls_past_is_no_failure():
    assert watched(timed(scrolling([screen(0), menu(), screen(1)], 0, 4)))[0] == [0, 1]


@pytest.mark.parametrize("transition", [flip, fade])
def test_levels_that_are_turned_to_and_from_at_once_are_read(transition):
    brisk = paging([screen(number) for number in range(4)], 0.1, 0.3, transition)
    assert watched(timed([*[screen(0)] * 9, *brisk, *[screen(3)] * 9]))[0] == [0, 1, 2, 3]


@pytest.mark.parametrize("unread", [with_a_lost_dot, lambda number: under_a_dialog(number, 0.6)])
@pytest.mark.parametrize("transition", [flip, fade])
def test_an_unreadable_level_that_is_turned_to_and_from_at_once_is_a_failure(transition, unread):
    brisk = paging([screen(0), unread(1), screen(2)], 0.1, 0.3, transition)
    assert watched(timed([*[screen(0)] * 9, *brisk, *[screen(2)] * 9]))[0] == [0, "0:00", 2]


def through_black(old, new, share):
    return fade(old if share < 0.5 else new, 0 * old, 1 - abs(2 * share - 1))


@pytest.mark.parametrize("transition", [flip, through_black])
def test_a_bright_dialog_that_comes_and_goes_is_no_scroll(transition):
    brisk = paging([screen(0), under_a_dialog(1, 0.6), screen(2)], 0.17, 0.3, transition)
    assert watched(timed([*[screen(0)] * 9, *brisk, *[screen(2)] * 9]))[0] == [0, "0:00", 2]


def test_a_slow_wipe_is_no_scroll():
    def wipe(old, new, share):
        edge = round(share * old.shape[1])
        return np.hstack([new[:, :edge], old[:, edge:]])

    assert watched(timed(paging([screen(3), screen(4)], 0.5, 1, wipe)))[0] == [3, 4]


@pytest.mark.parametrize("number", [0, 1], ids=["before", "next"])
def test_an_unreadable_glimpse_of_the_level_before_or_the_next_is_no_failure(number):
    brisk = paging([screen(0), with_a_lost_dot(number), screen(1)], 0.1, 0.3)
    assert watched(timed([*[screen(0)] * 9, *brisk, *[screen(1)] * 9]))[0] == [0, 1]


@pytest.mark.parametrize(("first", "levels"), [(screen(1), [0, 1]), (0 * screen(1), [0])])
def test_boards_that_come_beside_one_that_stays_are_read_or_reported(first, levels):
    beside = [first, with_a_lost_dot(2), screen(3)]
    screens = [np.hstack([screen(0), 0 * screen(0)[:, :40], each]) for each in beside]
    assert watched(timed(paging(screens, 1, 0)))[0] == [*levels, "0:01", 3]


def test_a_phone_that_records_no_frames_while_its_screen_is_still():
    moving = [flip(screen(0), screen(1), share) for share in (0.2, 0.4, 0.6, 0.8)]
    times = [0, 2, 2.02, 2.04, 2.06, 2.08, 4, 4.02]
    pictures = [screen(0), *moving, screen(1), screen(2)]
    recording = map(Frame, (each.copy for each in pictures), times, times[1:])
    assert watched(recording)[0] == [0, 1, 2]


def test_an_unreadable_board_in_the_last_frame_is_a_failure():
    recording = [Frame(screen(0).copy, 0, 2), Frame(with_a_lost_dot(1).copy, 2, 2.03)]
    assert watched(recording)[0] == [0, "0:02"]


def test_frames_are_let_go_as_the_recording_goes_on():
    alive, most = [], 0

    def counted(recording):
        nonlocal most
        for frame in recording:
            alive.append(weakref.ref(frame.pixels))
            most = max(most, sum(pixels() is not None for pixels in alive))
            yield frame

    gc.disable()  # the command collects seldom, so nothing may wait for that
    try:
        levels, _ = watched(counted(timed(paging([screen(number) for number in range(6)], 0.3))))
    finally:
        gc.enable()
    assert len(levels) == 6 and most <= 10


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "pack.mp4"
    return write_video(path, paging([screen(0), screen(1)], 1.0, 0.2))


def test_a_file_gives_its_levels_with_their_times_and_reports_progress(film):
    progress = []
    founds = list(open_boards(film, on_progress=progress.append))
    assert [(found.origin.number, found.origin.where) for found in founds] == [
        (1, "0:00"),
        (2, "0:01"),
    ]
    assert progress == [(second, 2, "s") for second in range(3)]
    assert [number_of(reading.puzzle) for reading in flowvision.read_all(film)] == [0, 1]
    with pytest.raises(Unreadable, match="several boards"):
        flowvision.read(film)


def animation(path):
    first, *others = (Image.fromarray(screen(number)) for number in range(3))
    first.save(path, save_all=True, append_images=others, duration=900, lossless=True, method=0)
    return path


def outcomes(source):
    """Each level's number, or each failure's time and the start of its cause."""
    return [
        (board.origin.where, str(board.error)[:24])
        if isinstance(board, Failure)
        else number_of(board.puzzle)
        for board in open_boards(source)
    ]


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_an_animation_is_a_recording(tmp_path, name):
    assert outcomes(animation(tmp_path / name)) == [0, 1, 2]


def test_an_animation_that_is_cut_short_fails_from_there(tmp_path):
    data = animation(tmp_path / "a.png").read_bytes()
    assert outcomes(data[: len(data) * 5 // 6]) == [0, 1, ("0:01", DAMAGED)]


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_video_that_is_cut_short_keeps_its_levels_and_fails_from_there(tmp_path, name):
    data = write_video(tmp_path / name, paging([screen(0)], 4.0)).read_bytes()
    assert outcomes(data) == [0]
    assert outcomes(data[: len(data) * 2 // 5]) == [0, ("0:01", DAMAGED)]


def test_a_damaged_or_overlong_recording_is_refused_in_our_words_alone(film, monkeypatch, capfd):
    with pytest.raises(InvalidInput, match="damaged, cut short"):
        outcomes(film.read_bytes()[:5000])
    assert capfd.readouterr().err == ""
    monkeypatch.setattr(frames, "MAX_SECONDS", 2)
    with pytest.raises(InvalidInput, match="over the limit"):
        next(video_frames(film, "MP4", pytest.fail))


def as_a_phone_records(path, shown, sound_seconds=0, rotation=0):
    """`shown` has a frame for each time in seconds. Times before 0 are trimmed by an edit list."""
    with av.open(path, "w") as container:
        video = container.add_stream("mpeg4", RATE, {"qmax": "3"})
        video.height, video.width = next(iter(shown.values())).shape[:2]
        if rotation:
            video.set_display_rotation(rotation)
        sound = container.add_stream("pcm_s16le", 8000, layout="mono") if sound_seconds else None
        for seconds, pixels in shown.items():
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            frame.pts, frame.time_base = round(seconds * RATE), Fraction(1, RATE)
            container.mux(video.encode(frame))
        for second in range(sound_seconds):
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.int16), layout="mono")
            silence.sample_rate, silence.pts = 8000, 8000 * second
            container.mux(sound.encode(silence))
        container.mux(video.encode())
    return path


def test_a_long_pause_and_sound_that_runs_on_lose_nothing(tmp_path):
    shown = {0: screen(0), 1: screen(1), 600: screen(2)}
    assert outcomes(as_a_phone_records(tmp_path / "a.mov", shown, sound_seconds=700)) == [0, 1, 2]


@pytest.mark.skipif(
    not hasattr(av.VideoStream, "set_display_rotation"), reason="this PyAV cannot write a rotation"
)
def test_a_trimmed_and_turned_video_is_read_as_a_player_shows_it(tmp_path):
    shown = {step / 2: np.rot90(screen(int(step >= 0)), -1) for step in range(-8, 3)}
    assert outcomes(as_a_phone_records(tmp_path / "a.mp4", shown, rotation=90)) == [1]


def test_times_are_as_a_player_shows_them():
    assert [clock(seconds) for seconds in (7.9, 754, 3727)] == ["0:07", "12:34", "1:02:07"]
