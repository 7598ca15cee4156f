"""A first bot: it takes the action after which its projected score and income are best."""

import terramystica as tm


class FirstBot:
    def choose(self, game: tm.Game) -> tm.Action:
        seat = game.current_player

        def worth(action: tm.Action) -> float:
            after = game.copy()
            after.apply(action)
            income = sum(after.players[seat].income) * (6 - game.round)
            return after.projected_scores()[seat] + income / 2 - 100 * (action.kind == "pass")

        return max(game.legal_actions(), key=worth)


if __name__ == "__main__":
    print(tm.arena([FirstBot(), "random"], games=40, seed=1))
