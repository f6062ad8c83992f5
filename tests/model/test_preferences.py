from lifegame.engine import memory
from lifegame.events.loop import Quitting
from lifegame.events.play import ChangeSpeedRequest
from lifegame.events.settings import ChangeSettingRequest, NextThemeRequest
from lifegame.events.status import Level, Message
from lifegame.model.settings import settings_path
from tests.model.rig import Rig


def test_settings_survive_a_restart():
    rig = Rig(())
    rig.ask(NextThemeRequest(), ChangeSettingRequest("cell_shape", "heart"))
    rig.wait(1)
    assert Rig(()).model.preferences.look == rig.model.preferences.look
    rig.ask(ChangeSpeedRequest(1), Quitting())
    assert Rig(()).model.game.speed.rate == 20


def test_a_launchs_overrides_are_not_saved():
    rig = Rig((), overrides={"fullscreen": True})
    rig.ask(ChangeSpeedRequest(1), Quitting())
    assert Rig(()).model.preferences.settings.fullscreen is False


def test_a_bad_value_is_named_and_changes_nothing():
    rig = Rig(())
    rig.ask(ChangeSettingRequest("frame_rate", "fast"))
    assert "frame_rate" in rig.message
    assert rig.model.preferences.settings.frame_rate == 60


def test_a_broken_file_is_reported_and_kept_while_changes_still_take_effect():
    settings_path().parent.mkdir()
    settings_path().write_text("theme = ")
    rig = Rig(())
    assert rig.last(Message).level is Level.WARNING
    rig.ask(ChangeSpeedRequest(1), Quitting())
    assert (rig.model.game.speed.rate, settings_path().read_text()) == (20, "theme = ")


def test_the_memory_setting_reaches_the_engine():
    usual, rig = memory.cap(), Rig(())
    rig.ask(ChangeSettingRequest("memory_cap", 777))
    assert memory.cap() == 777 * 2**20
    rig.ask(ChangeSettingRequest("memory_cap", 0))
    assert memory.cap() == usual
