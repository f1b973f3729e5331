import pytest

from tests.folders import CAT, COFFEE, DOGS, JETTY, shoot


@pytest.fixture
def folder(tmp_path, quick):
    """The main folder, which has no library yet."""
    made = tmp_path.resolve() / "home" / "Pictures"
    shoot(CAT, made / "cat.jpg")
    shoot(DOGS, made / "pets/dogs.jpg")
    return made


@pytest.fixture
def phone(tmp_path):
    made = tmp_path.resolve() / "drive" / "Phone"
    shoot(COFFEE, made / "coffee.jpg")
    shoot(JETTY, made / "DCIM/jetty.jpg")
    return made
