from tests.ui.walk import Walk
from ui.theme import apply_theme


def test_a_short_random_walk_finds_no_fault(user, tmp_path):
    user.finish()
    walk = Walk(user.window, tmp_path, seed=0)
    try:
        walk.run(200)
    finally:
        apply_theme("Light")
    assert walk.quiet_points > 70 and walk.promises.made > 0
