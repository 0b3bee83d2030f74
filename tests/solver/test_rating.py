import pytest

import solver
from solver.coaching import WEIGHTS


def test_the_score_is_the_coachs_work_and_is_higher_for_few_pairs():
    level = solver.generate((8, 8), difficulty="hard", seed=0)
    work = sum(WEIGHTS[step.rule] + len(step.edges) for step in solver.explain(level))
    assert len(level.dots) < 8
    assert solver.rate(level) == (round(work * 8 / len(level.dots)), "hard")


@pytest.mark.parametrize("text", ["A.A", "# fill: false\nA.A."])
def test_a_tiny_board_is_easy(text):
    assert solver.rate(solver.parse(text)).difficulty == "easy"


def test_a_path_may_touch_itself():
    assert solver.rate(solver.parse("A.\nA.")).difficulty == "easy"


@pytest.mark.parametrize(
    ("text", "cause"), [("AB\nBA", "no solution"), ("A..\n...\n..A", "more than one solution")]
)
def test_only_a_board_with_one_solution_has_a_rating(text, cause):
    with pytest.raises(solver.InvalidInput, match=cause):
        solver.rate(solver.parse(text))


def test_running_out_of_time_is_no_verdict():
    with pytest.raises(solver.OutOfTime):
        solver.rate(solver.generate(seed=0), timeout=0)
