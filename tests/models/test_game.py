import pytest

from simcourse import dice, game

MODELS = {"ones": [1], "<twos>": [0, 1]}


def test_rolls_appear_one_at_a_time_up_to_nine():
    table = game.play({"d6": dice.fair(6), "d20": dice.fair(20)}, rng=1)
    for seen in range(1, 10):
        assert f"She rolls {', '.join(map(str, table.game.rolls[:seen]))}." in table.status.value
        assert table.roll.disabled is (seen == 9)
        assert "posterior" not in table.status.value
        table.roll.click()
    assert table.seen == 9


def test_a_guess_ends_the_game_and_counts_once():
    table = game.play(MODELS, rng=1)
    assert table.again.disabled
    for _ in range(2):
        table.guesses[table.game.rolls[0] - 1].click()
    assert "You win" in table.status.value
    assert "won 1 of 1" in table.status.value
    assert table.roll.disabled
    assert not table.again.disabled


def test_new_games_draw_new_dice_and_keep_the_score():
    table, ones = game.play(MODELS, rng=1), 0
    for _ in range(20):
        table.roll.click()
        table.guesses[0].click()
        ones += (won := table.game.rolls[0] == 1)
        verdict = "You win: it was ones" if won else "You lose: it was &lt;twos&gt;"
        assert verdict in table.status.value
        assert f"posterior was ones {int(won)}.000" in table.status.value
        table.again.click()
        assert table.seen == 1
    assert 0 < table.won == ones < table.played == 20


def test_the_text_form_gives_nothing_away():
    assert game.play(MODELS)._repr_mimebundle_()["text/plain"] == "The dice game, with ones, <twos>"


def test_bad_models_are_named():
    with pytest.raises(TypeError, match="models"):
        game.play([4, 6, 20])
