"""Assertions shared by the tests of checkers."""

from simcourse.exercises import check


def assert_right(exercise_id, answer):
    result = check(exercise_id, answer)
    assert result.passed, result.message


def assert_wrong(exercise_id, answer, diagnosis):
    result = check(exercise_id, answer)
    assert result.status == "wrong", result.message
    assert diagnosis in result.message
