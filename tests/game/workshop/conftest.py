import pytest


@pytest.fixture
def workshop(start):
    robot = start((1024, 600), deck="classic")
    robot.click("workshop")
    return robot
