"""`review`, `auto N` and a loss on `hard` at 80x24, where few lines are free under the board."""

from tests.screen.looking import Screen, hard


def under_the_whole_board(screen):
    assert len(screen.board()) == 16 * 30
    return " ".join(screen.in_sight()[-6:]).strip()


def test_auto_n_lists_its_moves_and_has_a_page_for_each():
    screen = Screen(hard(6)).type("r 8 15", "auto 5")
    reasons = screen.answer.data["reasons"]
    moves = [reason.rpartition(": ")[2] for reason in reasons]
    assert f"Played {', '.join(moves[:4])} and {moves[4]}." in under_the_whole_board(screen)
    for number, move in enumerate(moves, 1):
        said = under_the_whole_board(screen.type(""))
        assert f"move {number}." in said
        assert said.endswith(move)
    assert "That was its last move." in under_the_whole_board(screen.type(""))


def test_review_leads_from_its_summary_through_the_proof_to_every_guess():
    screen = Screen(hard(6)).type("r 8 15", "r 1 1", "r 16 1")
    assert "A mistake, not bad luck" in under_the_whole_board(screen)
    said = under_the_whole_board(screen.type("review"))
    assert "2 guessed without need" in said
    assert "Move 3: (16,1) was a guess" in said
    assert "The proof missed at move 3" in under_the_whole_board(screen.type(""))
    assert "Step 1 of" in under_the_whole_board(screen.type(""))
