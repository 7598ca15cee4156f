import random

import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, any_bowl_tokens=True, auction="open")


def position(payment="exact", witches=(), nomads=(), **more):
    players = [
        {"faction": "witches", "buildings": {"F4": "D", "G3": "D"}, **dict(witches)},
        {"faction": "nomads", "buildings": {"F3": "TE"}, **dict(nomads)},
    ]
    setup = {"rounds": ["SCORE2"], "bonus": ["BON1", "BON2", "BON3", "BON4", "BON5"]}
    return tm.Game.from_dict({"players": players, "payment": payment, "setup": setup, **more})


@pytest.mark.parametrize("payment", ["exact", "auto"])
@pytest.mark.parametrize("seed", range(3))
def test_parse_and_play_agree_with_the_action_that_was_written(seed, payment):
    game, draw = tm.Game(5, seed=seed, rules=EVERYTHING, payment=payment), random.Random(seed)
    while not game.is_over:
        actions = game.legal_actions()
        for action in draw.sample(actions, min(len(actions), 3)):
            assert game.parse(game.notation(action)) == action
            assert game.parse(str(action)) == action
        action = draw.choice([it for it in actions if it.kind != "pass"] or actions)
        played = game.copy()
        played.play(game.notation(action))
        game.apply(action)
        applied = game.copy()
        if applied != played:
            applied.apply(applied.parse("done"))
        assert applied == played, action


def test_notation_adds_what_depends_on_the_position():
    game = position(witches={"workers": 9})
    assert game.notation(game.parse("build e7")) == "dig 1. build E7"
    game.play("upgrade F4 to trading post")
    assert [game.notation(action) for action in game.legal_actions()] == [
        "leech 2 from witches",
        "decline 2 from witches",
    ]


def test_play_ends_the_turn_only_when_no_choice_is_open():
    game = position(witches={"buildings": {"G3": "TP"}})
    game.play("upgrade G3 to TE")
    assert (game.current_player, game.decision) == (0, "favor")
    game.play("+FAV11")
    assert game.current_player == 1


def test_play_is_one_move_for_undo():
    game = position()
    before = game.copy()
    game.play("Burn 3.  action act2.")
    assert (game.players[0].priests, game.players[0].power) == (1, (8, 1, 0))
    game.undo()
    assert game == before


def test_auto_payment_converts_for_a_command():
    game = position(payment="auto")
    game.play("action ACT2. convert 1P to 1W")
    assert (game.players[0].workers, game.players[0].power) == (4, (8, 1, 0))


def test_a_named_faction_may_answer_after_a_later_move():
    game = position(witches={"workers": 9})
    game.play("upgrade F4 to TP")
    game.play("nomads: leech 2 from witches. convert 1W to 1C")
    assert (game.players[1].vp, game.players[1].coins, game.current_player) == (19, 16, 1)


def test_send_takes_the_best_free_slot():
    game = position(witches={"priests": 1}, cult_slots={"FIRE": [1]})
    game.play("send p to fire")
    assert game.players[0].cults[0] == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("burn 3. action ACT4", "power"),
        ("burn 4", "after 3 of the 4 in 'burn 4'"),
        ("dig 2. build E7", "spade"),
        ("dig 1. build F3", "F3"),
        ("upgrade F4 to TP. upgrade G3 to TP", "witches cannot"),
        ("nomads: pass BON1", "turn"),
        ("auren: pass BON1", "not in this game"),
        ("leech 2 from nomads", "no offer of 2 power from nomads"),
        ("convert 2PW to 1W", "1 W costs 3 PW"),
        ("convert 3C to 1VP", "costs 2 C"),
        ("build Z9", "Z9"),
        ("bridge A1:A2", "no bridge"),
        ("+FAV13", "favor tile"),
        ("+5W", "by hand"),
        ("done", "witches cannot"),
        ("fly to the moon", "not a command"),
        ("burn " + "9" * 5000, "not a command"),
        (" . ", "not a command"),
        ("", "no command"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refused_command_says_why_and_changes_nothing(text, reason):
    game = position(witches={"workers": 9})
    before = game.copy()
    with pytest.raises(tm.IllegalActionError, match=reason):
        game.play(text)
    assert game == before
    assert len(game.record()) == 0


@pytest.mark.parametrize("text", ["burn 2", "dig 1", "burn 1. build E7", "dig 3. build E7", "wait"])
def test_parse_takes_one_action_only(text):
    with pytest.raises(tm.IllegalActionError, match="not one action"):
        position(witches={"workers": 9}).parse(text)


def test_riverwalkers_with_every_colour_get_their_priest_unasked():
    colors = ["yellow", "brown", "black", "blue", "green", "gray", "red"]
    walkers = {"faction": "riverwalkers", "color": "green", "unlocked": colors, "power": [9, 0, 3]}
    game = position(witches=walkers)
    typed = game.copy()
    typed.play("action ACT2. unlock-terrain gain-priest")
    game.play("action ACT2")
    assert (game.players[0].priests, game.current_player) == (1, 1)
    assert typed == game


@pytest.mark.parametrize("command", ["-1W", "-2 coins", "-VP", "dig 0"])
def test_play_refuses_what_the_site_tolerates_and_the_rules_lack(command):
    game = tm.Game.from_dict({"players": ["witches", "nomads"]})
    with pytest.raises(tm.IllegalActionError, match="is no move"):
        game.play(command)


@pytest.mark.parametrize(
    ("names", "command", "part"),
    [
        (tm.Terrain, "transform E6 to {}", "terrain"),
        (tm.Building, "upgrade F4 to {}", "building"),
        (tm.Faction, "setup {}", "faction"),
        (tm.Cult, "use-key {}", "cult"),
        (tm.Space, "action {}", "space"),
        (tm.BonusTile, "pass {}", "tile"),
        (tm.FavorTile, "+{}", "tile"),
        (tm.TownTile, "+{}", "tile"),
    ],
)
def test_commands_take_every_spelling_that_the_enums_take(names, command, part):
    game = position()
    for spelling, member in names.__members__.items():
        for text in (spelling, spelling.lower(), member.value):
            if member in ("river", "D", "landscape"):
                with pytest.raises(tm.IllegalActionError, match=r"no hex can be|an upgrade is to"):
                    game.parse(command.format(text))
            else:
                assert getattr(game.parse(command.format(text)), part) is member


def test_every_action_reads_back_from_its_text():
    game, count = position(), 0
    for number in range(tm.NUM_ACTIONS):
        try:
            action = tm.Action(number)
        except tm.IllegalActionError:
            continue
        count += 1
        assert game.parse(str(action)) == action
    assert count > 2000


@pytest.mark.parametrize("space", ["\t", "\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}", "   "])
def test_any_white_space_parts_words(space):
    game, plain = position(), position()
    game.play(f"{space}witches{space}:{space}upgrade{space}F4 to TP{space}# why\r\n")
    plain.play("upgrade F4 to TP")
    assert game == plain


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("build\N{ZERO WIDTH SPACE} E6", r"'build\u200b E6'"),
        ("\x1b[2J", r"'\x1b[2J'"),
        ("bäu\0", r"'bäu\x00'"),
        ("x" + "ä" * 99, "'x" + "ä" * 29 + "..."),
    ],
)
def test_a_message_shows_what_cannot_be_seen(text, shown):
    with pytest.raises(tm.IllegalActionError) as refusal:
        position().play(text)
    assert (str(refusal.value), refusal.value.code) == (f"{shown} is not a command", "unreadable")
